"""The command line: `permear replay`."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, tzinfo
from io import TextIOWrapper
from pathlib import Path
from textwrap import indent

from ..core.clock import DAY
from ..core.engine.message import Channel
from ..core.engine.settings import Settings
from ..core.judging.aras import Sensitivity
from ..language.writing.words import Words
from .files import HistoryFile, InputError, read_history
from .guess import guess
from .home_file import HomeFile, read_home, time_zone
from .player import Home
from .run import Account, replay

_LONG_FILE = 50_000
_MOST_NAMED = 3


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit code."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    options = _parser().parse_args(arguments)
    try:
        about = read_home(options.home, options.times_in) if options.home else HomeFile(Home({}))
        history = read_history(options.history, options.times_in)
    except InputError as error:
        print(f"permear: {error}", file=sys.stderr)
        return 2

    rows, zone = history.rows, about.zone
    guessed = {entity_id: guess(entity_id) for entity_id in {row[1] for row in rows} - about.home.entities.keys()}
    home = replace(about.home, entities={**about.home.entities, **guessed})
    for note in _notes(about if options.home else None, len(guessed), history):
        print(f"Note: {note}", file=sys.stderr)

    def progress(share: float) -> None:
        if not options.json and len(rows) > _LONG_FILE:
            print(f"\rReplaying {len(rows):,} rows: {share:.0%}", end="\n" if share == 1 else "", file=sys.stderr)

    settings, words = Settings(zone, options.sensitivity), Words.load(about.language, zone)
    account = replay(rows, home, settings, words, options.learn_days, progress)
    if options.json:
        for said in account.said:
            at = datetime.fromtimestamp(said.at, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
            channel = Channel.BRIEFING if said.channel is Channel.SUMMARY else said.channel
            line = {"at": at, "channel": channel, "entities": said.entities, "text": said.text, "urgency": said.urgency}
            print(json.dumps(line | ({"reminder": True} if said.is_reminder else {})))
    else:
        _print_account(account, home, zone, rows[0][0])
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="permear")
    summary = "Show what PERMEAR would have said about a recorded history."
    command = parser.add_subparsers(dest="command", required=True).add_parser(
        "replay", help=summary, description=summary
    )
    command.add_argument(
        "history", type=Path, help="a CSV file as Home Assistant's History page downloads it, or a .gz"
    )
    command.add_argument(
        "--home", type=Path, metavar="FILE", help="JSON that gives the time zone and describes the entities"
    )
    command.add_argument(
        "--learn-days", type=_days, default=10, metavar="N", help="days to learn from in silence (default: 10)"
    )
    command.add_argument("--sensitivity", type=Sensitivity, choices=Sensitivity, default=Sensitivity.BALANCED)
    command.add_argument("--times-in", type=_zone, metavar="ZONE", help="the time zone of times that state none")
    command.add_argument("--json", action="store_true", help="print one JSON line for each message")
    return parser


def _days(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of days, 0 or more")
    return int(text)


def _zone(name: str) -> tzinfo:
    try:
        return time_zone(name)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _notes(about: HomeFile | None, guessed: int, history: HistoryFile) -> Iterator[str]:
    """Say what the files lack."""
    guesses = "so their device classes are guessed from their ids, and their rooms and units are unknown"
    if about is None:
        yield (
            f"with no --home file nothing describes the {guessed} entities, {guesses}. A hazard sensor or a door whose "
            "id does not say what it is goes unnoticed. Times are taken as UTC, and Home Assistant as never down."
        )
    elif guessed:
        yield f"the home file lacks {guessed} of the history's entities, {guesses}."
    if about and about.zone is UTC:
        yield "the home file has no time_zone, so night and day go by UTC."
    if days := history.days_of_statistics:
        yield f"the first {days:.1f} days hold only hourly averages (long-term statistics), and are left out."
    if external := history.external_statistics:
        more = f" and {len(external) - _MOST_NAMED} more" if len(external) > _MOST_NAMED else ""
        yield f"external statistics are not entities, and are left out: {', '.join(external[:_MOST_NAMED])}{more}."


def _print_account(account: Account, home: Home, zone: tzinfo, first: float) -> None:
    if account.start > first:
        print(f"Learned from the first {(account.start - first) / DAY:.1f} days.")
    if account.start == account.end:
        print("That was the whole file. Give a smaller --learn-days to leave some of it to judge.")
    for entity_id in account.doubted:
        print(f"{home.entities[entity_id].name} went off on many days, so it is told once a day, with a question.")
    told = [said for said in account.said if not said.is_for_want_of_an_answer]
    for said in told:
        print(
            f"\n{datetime.fromtimestamp(said.at, zone):%a %Y-%m-%d %H:%M}  {said.channel}\n{indent(said.text, '    ')}"
        )
    alerts = sum(said.channel is Channel.ALERT for said in told)
    print(
        f"\nIn {(account.end - account.start) / DAY:.1f} days and {account.changes:,} state changes: "
        f"{_count(alerts, 'alert')} and {_count(len(told) - alerts, 'briefing')}."
    )


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
