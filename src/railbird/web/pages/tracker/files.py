"""The two files behind the Tracker page: the user's own hands, and the sample."""

from pathlib import Path

from railbird.tracker.browsing import Browser
from railbird.tracker.importing import state_of
from railbird.web.site import Site


def file_of(site: Site, sample: bool) -> Path:
    return site.settings.folder / "arena-sample.duckdb" if sample else Browser(site.settings.db).path


def revision_of(file: Path) -> str:
    """Changes whenever something is written, by whichever program."""
    return "-".join(str(part) for each in (file, Path(f"{file}.wal")) for part in state_of(each))
