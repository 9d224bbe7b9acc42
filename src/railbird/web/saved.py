"""The ranges, rule files and scenarios that a user saves in the app: one JSON file."""

import json
import threading
from pathlib import Path
from typing import Any, Literal, get_args

from railbird.errors import InputError
from railbird.export.files import replacing

FORMAT_VERSION = 1
MOST_OF_A_KIND = 1_000

Kind = Literal["ranges", "strategies", "scenarios"]


class SavedStore:
    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()

    def texts(self, kind: Kind) -> dict[str, str]:
        return dict(self._read().get(kind, {}))

    def put(self, kind: Kind, name: str, text: str | None) -> None:
        """None removes it."""
        with self._lock:
            saved = self._read()
            texts = saved.setdefault(kind, {})
            if text is None:
                texts.pop(name, None)
            elif name in texts or len(texts) < MOST_OF_A_KIND:
                texts[name] = text
            else:
                raise InputError(f"there is room for {MOST_OF_A_KIND:,} saved {kind}: delete some")
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(self._path, kind="saved") as draft:
                draft.write_text(json.dumps(saved, indent=1, ensure_ascii=False), "utf-8")

    def _read(self) -> dict[str, Any]:
        try:
            saved = json.loads(self._path.read_bytes())
            version = int(saved["format"])
            whole = version > FORMAT_VERSION or all(
                isinstance(text, str) for kind in get_args(Kind) for text in saved.get(kind, {}).values()
            )
        except FileNotFoundError:
            return {"format": FORMAT_VERSION}
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            whole = False
        if not whole:
            raise InputError(f"{self._path.name} in the data folder cannot be read, and was left as it is")
        if version > FORMAT_VERSION:
            raise InputError(f"{self._path.name} is from a newer Railbird, and was left as it is")
        return dict(saved)
