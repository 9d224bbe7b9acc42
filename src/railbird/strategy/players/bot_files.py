"""Running a user's .py file, once for each version of it and of the modules of theirs that it imports."""

import importlib.util
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType

from railbird.strategy.players.imports import own_imports, version_of
from railbird.strategy.printing import prints_to_stderr

_Version = tuple[Path, object]

_lock = threading.RLock()
_loaded: dict[Path, tuple[ModuleType, list[_Version]]] = {}
_imported: dict[str, _Version] = {}
"""The modules that came in with a bot, and not by the user's own script."""


def module_in(path: Path) -> ModuleType:
    with _lock:
        module, versions = _loaded.get(path, (None, []))
        if module is None or any(version_of(file) != version for file, version in versions):
            versions, before = [(path, version_of(path))], _forget_stale_imports(path)
            module = _run(path)
            for name, file in own_imports(path).items():  # only now, since it may have added to sys.path
                versions.append((file, version_of(file)))
                if _top(name) not in before or _top(name) in map(_top, _imported):
                    _imported[name] = versions[-1]
            _loaded[path] = module, versions
        return module


def _forget_stale_imports(path: Path) -> set[str]:
    """Python would go on with a module that has been edited, or with another bot's of the same name.

    Returns the names of the modules that stay.
    """
    importlib.invalidate_caches()
    wanted = {name: (file, version_of(file)) for name, file in own_imports(path).items() if name in _imported}
    if any(_imported[name] != version for name, version in wanted.items()):
        stale = set(map(_top, wanted))
        for name in [name for name in list(sys.modules) if _top(name) in stale]:
            del sys.modules[name]
    return set(sys.modules)


def _top(name: str) -> str:
    return name.partition(".")[0]


def _run(path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(f"railbird_bot_{path.stem}", path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    with _beside(path), prints_to_stderr():
        spec.loader.exec_module(module)
    return module


@contextmanager
def _beside(path: Path) -> Iterator[None]:
    """So that it can import its neighbours, as a script can, even where another folder has their names."""
    folder = str(path.parent)
    if folder not in sys.path:
        sys.path.append(folder)
    found = (
        (PathFinder.find_spec(name), file) for name, file in own_imports(path).items() if "." not in name
    )
    if all(spec is None or spec.origin == str(file) for spec, file in found):
        yield
        return
    sys.path.insert(0, folder)
    try:
        yield
    finally:
        sys.path.remove(folder)
