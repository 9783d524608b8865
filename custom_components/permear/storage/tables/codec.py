"""Records to and from JSON."""

from array import array
from collections.abc import Callable
from dataclasses import asdict
from datetime import date
from typing import Any

from mashumaro.codecs.orjson import ORJSONDecoder, ORJSONEncoder
from mashumaro.dialect import Dialect

from ...core.finding import Evidence, Excursion, Loss, Overrun, Quote, Reading, Routine, Shift, Watch
from ...core.watching.habits import Packed, pack
from ..files import DamageError


def _pack(values: "array[Any]") -> list[Any]:
    return [values.typecode, values.tobytes().hex()]


def _unpack(packed: list[Any]) -> "array[Any]":
    return array(packed[0], bytes.fromhex(packed[1]))[:]  # the copy has no spare room


def _pack_floats(values: bytes) -> list[Any]:
    return _pack(array("f", values))


def _unpack_floats(packed: list[Any]) -> bytes:
    return pack(_unpack(packed))


_EVIDENCE: dict[str, Callable[..., Evidence]] = {
    "overrun": Overrun,
    "reading": Reading,
    "excursion": Excursion,
    "routine": Routine,
    "shift": Shift,
    "loss": Loss,
    "quote": Quote,
    "watch": Watch,
}
_EVIDENCE_NAMES = {record: name for name, record in _EVIDENCE.items()}


def _pack_evidence(evidence: Any) -> dict[str, Any]:
    return {"type": _EVIDENCE_NAMES[type(evidence)], **asdict(evidence)}


def _unpack_evidence(packed: dict[str, Any]) -> Evidence:
    record = _EVIDENCE[packed.pop("type")]
    return record(**{key: _unpack_part(value) for key, value in packed.items()})


def _unpack_part(value: Any) -> Any:
    return Reading(**value) if isinstance(value, dict) else tuple(value) if isinstance(value, list) else value


class _Compact(Dialect):
    omit_none = True
    serialization_strategy = {  # noqa: RUF012
        array: {"serialize": _pack, "deserialize": _unpack},
        date: {"serialize": str, "deserialize": date.fromisoformat},  # orjson takes no subclass
        Packed: {"serialize": _pack_floats, "deserialize": _unpack_floats},
        Evidence: {"serialize": _pack_evidence, "deserialize": _unpack_evidence},
    }


class Codec[T]:
    """For one type of record. Building one compiles code, so they are made at import."""

    def __init__(self, record: type[T]) -> None:
        self.encode = ORJSONEncoder(record, default_dialect=_Compact).encode
        self._decode = ORJSONDecoder(record, default_dialect=_Compact).decode
        self._name = record.__name__

    def decode(self, data: bytes) -> T:
        try:
            return self._decode(data)
        except (ValueError, LookupError, TypeError, AttributeError):
            # The cause would quote the record.
            raise DamageError(f"a stored {self._name} cannot be read") from None
