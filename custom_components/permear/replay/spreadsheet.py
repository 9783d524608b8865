"""Undoing what a spreadsheet does to numbers, or saying why that cannot be done."""

import re
from collections.abc import Mapping

from ..core.entity import MISSING
from .player import FullState, Row

_PLAIN = re.compile(r"[-+]?\d*\.?\d+([eE][-+]?\d+)?")
_DECIMAL_COMMA = re.compile(r"[-+]?\d*,\d+([eE][-+]?\d+)?")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([,.'\s]\d{3})+([,.]\d+)?")
# Where the decimal mark is a comma, a spreadsheet takes 21.5 for the 21st of May.
_DATE = re.compile(r"\d\d?[-./] ?[^\W\d]{3,4}\.?|[^\W\d]{3,4}[- ]\d\d|\d\d\.\d\d\.\d{4}")
_OTHER_MINUS = re.compile(r"\N{MINUS SIGN}[\d.,]+|[\d.,]+-|\([\d.,]+\)")
_SPOILED = (_DECIMAL_COMMA, _GROUPED, _DATE, _OTHER_MINUS)


def mend_numbers(rows: list[Row], first_seen: Mapping[str, int]) -> list[Row]:
    """Turn decimal commas into points. `first_seen` has each plain state, with the line where it first appears."""
    words = {state for state in first_seen if not _PLAIN.fullmatch(state)}
    odd = {state for state in words if any(form.fullmatch(state) for form in _SPOILED)}
    if not odd:
        return rows
    numeric: dict[str, set[str]] = {}
    for _, entity_id, state in rows:
        if not isinstance(state, FullState):
            numeric.setdefault(entity_id, set()).add(state)
    # A sensor of text may well say "1,2" or "25 Dec", and so may one of addresses say "192.168.100.100".
    text = words - odd - MISSING
    numeric = {
        entity_id: states
        for entity_id, states in numeric.items()
        if not states & text and any(s not in words or "," in s or _OTHER_MINUS.fullmatch(s) for s in states)
    }
    odd &= set().union(*numeric.values())
    commas = {state for state in odd if _DECIMAL_COMMA.fullmatch(state)}
    if all(map(_GROUPED.fullmatch, commas)):  # nothing shows whether 1,234 is more than a thousand
        commas = set()
    elif commas:
        beside = set().union(*(states for states in numeric.values() if states & commas))
        odd |= set(filter(_GROUPED.fullmatch, beside))
    if spoiled := min(odd - commas, key=first_seen.__getitem__, default=None):
        raise ValueError(f"line {first_seen[spoiled]}: {_problem(spoiled)}")
    return [(at, name, state.replace(",", ".") if name in numeric else state) for at, name, state in rows]


def mend_attribute(cell: str) -> float | str:
    """Read a thermostat's attribute. No temperature is in the thousands, so a comma is a decimal one."""
    if _PLAIN.fullmatch(cell) or _DECIMAL_COMMA.fullmatch(cell):
        return float(cell.replace(",", "."))
    if any(form.fullmatch(cell) for form in _SPOILED):
        raise ValueError(_problem(cell))
    return cell


def _problem(spoiled: str) -> str:
    if _DATE.fullmatch(spoiled):
        problem = "looks like a number that a spreadsheet turned into a date. Use the file as it was downloaded."
    elif _OTHER_MINUS.fullmatch(spoiled):
        problem = "has an unusual minus sign. Save negative numbers like -18.5."
    else:
        problem = "may hold a thousands separator. Save numbers without one, like 1234.5."
    return f"{spoiled!r} {problem}"
