"""Importing: files are cut into hands here, read on every core, and stored a few seconds' worth at a time."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from railbird.export.files import PathLike
from railbird.history.files.sources import files_among, unpacked_size
from railbird.history.problems import Problem
from railbird.history.stream import OnProblem, RawHand, raw_hands
from railbird.progress import Progress, ignore
from railbird.tracker.store.batches import Batch, build_batch, storable, unpack_text
from railbird.tracker.store.database import Database
from railbird.tracker.store.schema import Connection
from railbird.tracker.store.storing import FileMark, mark_files, store_batches
from railbird.workers import map_on_processes


class FileStart(NamedTuple):
    """A file is read from its beginning, so the problems listed for it are out of date."""

    path: str


Item = RawHand | Problem
Boundary = FileStart | FileMark
Task = tuple[list[Item], list[Boundary]]

_HANDS_PER_BATCH, _CHARACTERS_PER_BATCH = 250, 1 << 21
_BATCHES_PER_COMMIT, _SECONDS_PER_COMMIT = 120, 6.0


@dataclass
class ImportCounts:
    imported: int = 0
    duplicates: int = 0
    skipped: int = 0
    """Hands of other games, and files that hold no hands."""
    failed: int = 0
    summaries: int = 0
    interrupted: bool = False


class Importer:
    """One run of importing. Whatever ends it, the hands committed so far stay."""

    def __init__(self, database: Database, workers: int | Executor | None, on_problem: OnProblem) -> None:
        self.database, self.workers, self.on_problem = database, workers, on_problem
        self.counts = ImportCounts()
        self._own_file = str(normalised(database.path))
        self.troubled: set[str] = set()

    def known_files(self) -> dict[str, FileMark]:
        with self.database.writing() as connection:
            return {
                row[0]: FileMark(*row) for row in connection.execute("SELECT * FROM store.files").fetchall()
            }

    def import_paths(self, paths: Sequence[PathLike], progress: Progress) -> None:
        files, named = map(normalised, files_among(paths)), {normalised(Path(path)) for path in paths}
        known, states = self.known_files(), {file: state_of(file) for file in files}
        lengths = {
            file: max(size, unpacked_size(file)) if size and file.suffix.lower() == ".zip" else size
            for file, (size, _) in states.items()
        }
        total = sum(lengths.values()) or 1

        def items() -> Iterator[Item | Boundary]:
            done = 0
            for path, (size, modified) in states.items():
                mark = known.get(storable(str(path)))
                if mark and mark[1:3] == (size, modified):
                    self.counts.duplicates += mark.hands
                elif not self.is_own_file(path):
                    hands = read = 0
                    yield FileStart(storable(str(path)))
                    for item in raw_hands(path, path in named):
                        yield item
                        if isinstance(item, RawHand):
                            hands, read = (
                                hands + (not item.reader.endswith("-summary")),
                                read + len(item.text),
                            )
                            if hands % _HANDS_PER_BATCH == 0:
                                progress((done + min(read, lengths[path])) / total)
                    if size:
                        yield FileMark(storable(str(path)), size, modified, hands)
                done += lengths[path]
                progress(done / total)

        self.run(items())

    def import_copy(self, copy: Path, name: str, progress: Progress) -> None:
        """A temporary copy of a file, stored under `name`. With no name, an archive's files go by their own."""
        total = max(state_of(copy)[0], unpacked_size(copy), 1)

        def renamed(item: Item) -> Item:
            inside = item.file.removeprefix(str(copy))
            return item._replace(file=name + inside if name else inside[1:] or copy.name)

        items = map(renamed, raw_hands(copy, named=True))
        self.run(items, on_built=lambda characters: progress(min(characters / total, 1)))

    def is_own_file(self, path: Path) -> bool:
        return str(path).removesuffix(".wal") == self._own_file

    def rebuild(self, progress: Progress) -> None:
        """Read every stored text again. Each hand is replaced in one step, so stopping loses nothing."""
        with self.database.reading() as connection:
            packs = [
                row[0] for row in connection.execute("SELECT pack FROM store.packs ORDER BY rowid").fetchall()
            ]
            wanted = connection.execute("""
                SELECT pack, list(slot) FROM (
                    SELECT pack, slot FROM store.hands UNION SELECT pack, slot FROM store.problems WHERE NOT skipped
                ) GROUP BY pack
            """).fetchall()
        slots = dict(wanted)

        def items() -> Iterator[Item]:
            for start in range(0, len(packs), _BATCHES_PER_COMMIT):
                with self.database.reading() as connection:
                    query = (
                        "SELECT pack, text FROM store.packs WHERE pack IN (SELECT unnest(?)) ORDER BY rowid"
                    )
                    texts = connection.execute(query, [packs[start : start + _BATCHES_PER_COMMIT]]).fetchall()
                for done, (pack, text) in enumerate(texts, start + 1):
                    kept = set(slots.get(pack, ()))
                    yield from (
                        r
                        for slot, r in enumerate(unpack_text(text))
                        if slot in kept or r.reader.endswith("-summary")
                    )
                    progress(done / len(packs))

        self.run(items(), replace=True)

    def run(
        self,
        items: Iterable[Item | Boundary],
        replace: bool = False,
        on_built: Callable[[int], None] = ignore,
    ) -> None:
        """`on_built` is told how many characters are done with; `items` are taken far ahead of that."""
        marks: deque[tuple[list[Boundary], int]] = deque()

        def tasks() -> Iterator[list[Item]]:
            characters = 0
            for chunk, ended in _in_chunks(items):
                characters += sum(len(item.text) for item in chunk if isinstance(item, RawHand))
                marks.append((ended, characters))
                yield chunk

        batches: list[Batch] = []
        finished: list[Boundary] = []
        last_commit = time.monotonic()
        try:
            with closing(map_on_processes(build_batch, tasks(), self.workers)) as built:
                for batch in built:
                    batches.append(batch)
                    ended, characters = marks.popleft()
                    finished += ended
                    on_built(characters)
                    if (
                        len(batches) >= _BATCHES_PER_COMMIT
                        or time.monotonic() - last_commit > _SECONDS_PER_COMMIT
                    ):
                        self._commit(batches, finished, replace)
                        last_commit = time.monotonic()
        except KeyboardInterrupt:
            self.counts.interrupted = True
        self._commit(batches, finished, replace)

    def _commit(self, batches: list[Batch], finished: list[Boundary], replace: bool) -> None:
        """Store what the two lists hold, and empty them."""
        if not batches:
            return
        problems = [
            Problem(row["file"], row["line"], row["reason"], row["skipped"])
            for batch in batches
            for row in batch.tables["problems"].to_pylist()
        ]
        started = {start.path for start in finished if isinstance(start, FileStart)}
        self.troubled -= started
        self.troubled.update(path for problem in problems for path in _with_archives(problem.file))
        clean = [mark for mark in finished if isinstance(mark, FileMark) and mark.path not in self.troubled]
        with self.database.writing() as connection:
            _forget_problems(connection, started)
            new = store_batches(connection, batches, replace)
            if clean:
                mark_files(connection, clean)
        counts = self.counts
        counts.imported += new
        counts.duplicates += sum(len(batch.tables["hands"]) for batch in batches) - new
        counts.summaries += sum(batch.summaries for batch in batches)
        batches.clear()
        finished.clear()
        for problem in problems:
            counts.skipped += problem.skipped
            counts.failed += not problem.skipped
            self.on_problem(problem)


def _with_archives(file: str) -> set[str]:
    """A problem inside an archive is the archive's too."""
    return {file, *map(str, Path(file).parents)}


def _forget_problems(connection: Connection, paths: set[str]) -> None:
    listed = connection.execute("SELECT DISTINCT file FROM store.problems").fetchall() if paths else []
    if stale := [file for (file,) in listed if _with_archives(file) & paths]:
        connection.execute("DELETE FROM store.problems WHERE file IN (SELECT unnest(?))", [stale])


def normalised(file: Path) -> Path:
    """One name for a file however its folder is spelt. Its own name stays, since some readers use it."""
    return Path(os.path.realpath(file.parent), file.name)


def state_of(file: Path) -> tuple[int, int]:
    """Size and time of last change; zeros for a file that has gone."""
    try:
        status = file.stat()
    except OSError:
        return 0, 0
    return status.st_size, status.st_mtime_ns


def _in_chunks(items: Iterable[Item | Boundary]) -> Iterator[Task]:
    """A batch's worth of items, and the files that start or end among them."""
    chunk: list[Item] = []
    ended: list[Boundary] = []
    size = 0
    for item in items:
        if isinstance(item, Boundary):
            ended.append(item)
            continue
        chunk.append(item)
        size += len(item.text) if isinstance(item, RawHand) else 0
        if len(chunk) >= _HANDS_PER_BATCH or size >= _CHARACTERS_PER_BATCH:
            yield chunk, ended
            chunk, ended, size = [], [], 0
    if chunk or ended:
        yield chunk, ended
