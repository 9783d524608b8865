"""Records to and from JSON."""

from array import array
from typing import Any

from mashumaro.codecs.orjson import ORJSONDecoder, ORJSONEncoder
from mashumaro.dialect import Dialect

from .database import DamageError


def _pack(values: "array[Any]") -> list[Any]:
    return [values.typecode, values.tobytes().hex()]


def _unpack(packed: list[Any]) -> "array[Any]":
    return array(packed[0], bytes.fromhex(packed[1]))


class _Compact(Dialect):
    omit_none = True
    serialization_strategy = {array: {"serialize": _pack, "deserialize": _unpack}}  # noqa: RUF012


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
