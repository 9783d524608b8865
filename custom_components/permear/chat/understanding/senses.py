"""What a word or an idiom can stand for. Each language's `parts.yaml` lists its words under these names."""

from typing import Literal, get_args

# fmt: off
Grammar = Literal[
    "word", "strange", "so", "then", "filler", "opener", "please", "thanks", "article", "some", "any", "every",
    "pronoun", "that", "to", "about", "in_place", "place", "not", "and", "or", "but", "if", "when", "once", "whether",
    "while", "only", "unless", "because", "is", "is_a", "was", "gets", "did", "left", "again", "anymore", "now", "i",
    "mine", "me", "we", "us", "everyone", "you", "someone", "nobody", "hedge", "operate", "could_you", "would_you",
    "would", "asks", "what", "where", "who", "what_time", "how", "why", "yes", "no", "nod", "all", "number_mark",
]
Request = Literal[
    "tell", "warn", "wake", "remind", "alerts", "want", "watch", "urgently", "quietly", "saying", "stop", "start",
    "less", "quiet", "ignore", "mute", "unmute", "cares", "remove", "rules", "reminders", "important", "unimportant",
    "matters", "normal", "usually", "fine", "odd", "guests", "hosting", "gone", "trip", "back", "mode", "remember",
    "heed", "for_the_record", "forget", "needless", "fact", "privately", "publicly", "correction", "actually",
    "changed", "instead", "undo", "never_mind", "scratch", "irrelevant", "useful", "take", "casual_take", "snooze",
    "later",
]
Question = Literal[
    "show", "help", "status", "well", "wrong", "happened", "knows", "watching", "lowest", "highest", "mean",
    "how_often", "how_long", "how_much", "light_verb",
]
Doing = Literal[
    "triggered", "unlocked", "locked", "open", "closed", "disarmed", "armed", "finished", "on", "off", "stuck", "home",
    "away", "moving", "pressed", "wet", "offline", "online", "docked", "paused", "heating", "low", "full",
]
"""What a thing does or is. Where a word can be several, the first that suits the thing is meant."""
Kind = Literal["doors", "windows", "locks", "batteries", "lights", "leaks", "smoke", "motion", "rooms", "people"]
Event = Literal[
    "above", "below", "reaches", "towards", "outside", "or_more", "or_less", "warmth", "damp", "plug", "up", "several",
]
Number = Literal[
    "number", "minus", "point", "below_zero", "degrees", "celsius", "fahrenheit", "percent", "watts", "kilowatts",
    "unit",
]
Time = Literal[
    "length", "clock", "date", "seconds", "minutes", "hours", "days", "weeks", "months", "oclock", "am", "pm",
    "midnight", "noon", "date_mark", "month", "after", "before", "between", "from", "until", "through", "at", "by",
    "for", "in", "since", "next", "last", "on_day", "today", "tomorrow", "day_after_tomorrow", "yesterday",
    "day_before_yesterday", "weekday", "weekend", "workdays", "daily", "monthly", "this_week", "last_week", "next_week",
    "this_month", "last_month", "last_night", "morning", "afternoon", "evening", "night", "daytime",
]
# fmt: on
Sense = Literal[Grammar, Request, Question, Doing, Kind, Event, Number, Time]

type Senses = tuple[Sense, ...]

SENSES: Senses = get_args(Sense)
DOINGS: tuple[Doing, ...] = get_args(Doing)
KINDS: tuple[Kind, ...] = get_args(Kind)
TIMES: tuple[Time, ...] = get_args(Time)
QUESTION_WORDS: Senses = ("what", "where", "who", "what_time", "how", "why")
TELLING: Senses = ("tell", "warn", "wake", "remind")
QUIETING: Senses = ("quiet", "ignore", "mute")
DAYS: Senses = (
    "weekday", "date", "tomorrow", "day_after_tomorrow", "yesterday", "weekend", "workdays", "daily", "monthly",
)  # fmt: skip
