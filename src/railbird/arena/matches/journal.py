"""What a match keeps on disk: its checkpoint, and its hands until they are delivered."""

import json
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

from railbird.arena.matches.plan import Plan
from railbird.arena.matches.rotation import Played, biggest_pots
from railbird.arena.matches.tally import Tally
from railbird.errors import InputError
from railbird.export.files import PathLike, replacing
from railbird.history.problems import Problem
from railbird.history.writing import Format, write_texts
from railbird.table.record import Hand

TRACKER_FORMAT: Format = "ohh"
_KIND, _VERSION = "match", 1


def read_checkpoint(
    path: PathLike | None, kind: str = _KIND, version: int = _VERSION
) -> dict[str, Any] | None:
    """None if there is no such file yet. Any other kind of file is refused, and so never overwritten."""
    if path is None:
        return None
    try:
        saved = json.loads(Path(path).read_bytes())
    except FileNotFoundError:
        return None
    except OSError as error:
        raise InputError(f"cannot read {str(path)!r}: {error.strerror}") from None
    except (ValueError, RecursionError):
        saved = None
    if not isinstance(saved, dict) or saved.get("kind") != f"railbird {kind} checkpoint":
        raise InputError(f"{str(path)!r} is not the checkpoint of a {kind}")
    if saved.get("version") != version:
        raise InputError(f"{str(path)!r} was written by another version of Railbird")
    return saved


class Journal:
    """Hands wait in a file beside the checkpoint, or with no checkpoint in `scratch`."""

    def __init__(self, plan: Plan, checkpoint: PathLike | None, scratch: Path) -> None:
        self._plan, self._checkpoint, self._scratch = plan, checkpoint, scratch
        self._hands = scratch / "hands" if checkpoint is None else Path(f"{checkpoint}.hands")
        self._match, self._size = [plan.identity, plan.deals, plan.statistics, *plan.formats], 0
        self.tally = Tally.empty(len(plan.names))
        self.biggest_pots: list[Hand] = []
        if saved := read_checkpoint(checkpoint):
            self._resume(saved)
        self._save()

    def _resume(self, saved: dict[str, Any]) -> None:
        name = repr(str(self._checkpoint))
        if saved.get("match") != self._match:
            raise InputError(
                f"{name} is the checkpoint of another match: a strategy or a setting has changed. "
                "Delete it to start again"
            )
        try:
            self.tally, self._size = (
                Tally.from_dict(saved["tally"], len(self._plan.names)),
                int(saved["size"]),
            )
        except (LookupError, TypeError, ValueError):
            raise InputError(f"the checkpoint {name} is damaged. Delete it to start again") from None
        if self._size and not (self._hands.is_file() and self._hands.stat().st_size >= self._size):
            raise InputError(f"the hands played so far are missing from {str(self._hands)!r}")

    def add(self, rotations: Sequence[Played]) -> None:
        if self._plan.formats:
            with self._hands.open("ab") as file:
                file.truncate(self._size)  # a killed run may have written more than it recorded
                for deal in zip(*(played.texts for played in rotations), strict=True):
                    self._size += sum(file.write(json.dumps(texts).encode() + b"\n") for texts in deal)
        self.tally.add(self._plan, rotations)
        new = [hand for played in rotations for hand in played.biggest_pots]
        self.biggest_pots = biggest_pots(self.biggest_pots + new)
        self._save()

    def _save(self) -> None:
        if self._checkpoint is not None:
            saved = {"kind": f"railbird {_KIND} checkpoint", "version": _VERSION}
            saved |= {"seed": self._plan.seed, "match": self._match}
            with replacing(self._checkpoint, kind="checkpoint") as draft:
                draft.write_text(json.dumps(saved | {"size": self._size, "tally": self.tally.to_dict()}))

    def write(self, path: PathLike, to: Format) -> None:
        write_texts(self._texts(self._plan.formats.index(to)), path, to)

    def track(self, database: PathLike, workers: int | Executor | None) -> None:
        from railbird.tracker.tracker import Tracker

        def refuse(problem: Problem) -> None:
            raise InputError(f"the tracker refused a hand of the match: {problem.reason}")

        file = self._scratch / f"match-{self._plan.identity}.{TRACKER_FORMAT}"
        self.write(file, TRACKER_FORMAT)
        if Tracker(database).import_hands(file, workers=workers, on_problem=refuse).interrupted:
            raise KeyboardInterrupt

    def _texts(self, column: int) -> Iterator[str]:
        with self._hands.open("rb") as file:
            while file.tell() < self._size:
                yield json.loads(file.readline())[column]
