"""Whether a new watch takes the place of the one on the same matter, or stands beside it."""

from collections.abc import Mapping
from dataclasses import replace

from .rule import Rule, RuleKind

_EVERYONE = "us"


def placed_among(rules: Mapping[str, Rule], rule: Rule, teacher: str | None) -> Rule:
    """Give a watch an id of its own if replacing would change what someone hears who did not ask for that."""
    whose = _EVERYONE if rule.tells == () else teacher if rule.tells is None else None
    if rule.kind is not RuleKind.WATCH or whose is None:
        return rule
    own, old = replace(rule, variant=whose), rules.get(rule.id)
    return own if own.id in rules or (old and _must_stay(old, rule, teacher)) else rule


def _must_stay(old: Rule, new: Rule, teacher: str | None) -> bool:
    if old.says_the_same(new):
        return False
    if not old.tells:  # it is for everyone, so "wake me" must not wake the whole house, nor "tell me" let it sleep
        return new.tells is None and (old.wakes != new.wakes or old.author_id not in (None, teacher))
    is_anothers = any(user != teacher for user in old.tells)
    return is_anothers or (new.tells == () and old.wakes and not new.wakes)
