"""Compare the CPU time of a replay with another command's on the same files, start-up aside."""

import argparse
import gzip
import json
import shlex
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from .scaling import PERMEAR, usage_of

_REPLAY = f"{shlex.quote(str(PERMEAR))} replay {{history}} --home {{home}} --json"
_TRIES = 3


def _seconds(command: str, history: Path, home: Path) -> float:
    words = [word.replace("{history}", str(history)).replace("{home}", str(home)) for word in shlex.split(command)]
    return min(usage_of(*words).seconds for _ in range(_TRIES))


def main() -> None:
    """Start-up is what a command takes on the file's first two rows."""
    parser = argparse.ArgumentParser("scripts/bench replay-speed", description=__doc__)
    parser.add_argument("history", type=Path)
    parser.add_argument("home", type=Path)
    parser.add_argument("--against", required=True, metavar="COMMAND", help="with {history} and {home} for the files")
    options = parser.parse_args()
    opener = gzip.open if options.history.suffix == ".gz" else open
    with TemporaryDirectory() as scratch:
        short = Path(scratch, options.history.name)
        with opener(options.history, "rb") as source, opener(short, "wb") as target:
            target.writelines(islice(source, 3))
        ours, theirs = (
            _seconds(command, options.history, options.home) - _seconds(command, short, options.home)
            for command in (_REPLAY, options.against)
        )
    print(json.dumps({"replay_s": round(ours, 2), "other_s": round(theirs, 2), "ratio": round(ours / theirs, 2)}))


if __name__ == "__main__":
    main()
