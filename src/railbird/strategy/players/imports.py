"""The user's own modules that a Python file imports, found from its source without running any."""

import ast
import importlib.util
import sys
from collections.abc import Iterator
from functools import lru_cache
from importlib.machinery import PathFinder
from pathlib import Path

_INSTALLED = {"site-packages", "dist-packages"}


def own_imports(file: Path, package: str = "") -> dict[str, Path]:
    """By name, directly or not, and inside functions too. The standard library and what is installed are left out."""
    found: dict[str, Path] = {}
    seen, waiting = set(), list(_names_imported(file, package))
    while waiting:
        if (name := waiting.pop()) in seen:
            continue
        seen.add(name)
        waiting += filter(None, [name.rpartition(".")[0]])
        if (source := _file_of(name, file.parent)) and not is_installed(source):
            found[name] = source
            waiting += _names_imported(source, name if source.stem == "__init__" else name.rpartition(".")[0])
    return dict(sorted(found.items()))


def is_installed(file: str | Path) -> bool:
    return not _INSTALLED.isdisjoint(Path(file).parts)


def version_of(file: Path) -> tuple[int, int] | None:
    """Differs after an edit. None if the file cannot be read."""
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _file_of(name: str, beside: Path) -> Path | None:
    top, *inner = name.split(".")
    if not top or top in sys.stdlib_module_names or top in ("railbird", "__main__"):
        return None
    try:
        spec = importlib.util.find_spec(top)
    except (ImportError, ValueError):
        return None
    if spec and is_installed(spec.origin or ""):
        return None
    # A folder without an __init__.py has no location, and is Python's last choice.
    if (neighbour := PathFinder.find_spec(top, [str(beside)])) and (neighbour.has_location or not spec):
        spec = neighbour
    folders = [*(spec.submodule_search_locations or ())] if spec and spec.has_location else []
    if spec and not spec.has_location:
        folders = [str(Path(each, top)) for each in (str(beside), *sys.path)]
    for part in inner:
        spec, folders = PathFinder.find_spec(part, folders), [str(Path(each, part)) for each in folders]
    return Path(spec.origin) if spec and spec.has_location and spec.origin else None


def _names_imported(file: Path, package: str) -> tuple[str, ...]:
    return _parsed(file, package, version_of(file)) if file.suffix.lower() == ".py" else ()


@lru_cache(maxsize=1024)
def _parsed(file: Path, package: str, _version: object) -> tuple[str, ...]:
    try:
        tree = ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError):  # importing it will say what is wrong
        return ()
    return tuple(name for node in ast.walk(tree) for name in _names_in(node, package))


def _names_in(node: ast.AST, package: str) -> Iterator[str]:
    """What may be a module's name. In `from a import b`, only a look at the disk tells whether `b` is one."""
    match node:
        case ast.Import(names=names):
            yield from (each.name for each in names)
        case ast.ImportFrom(module=module, names=names, level=level):
            parts = package.split(".")
            base = ".".join(filter(None, [*(parts[: len(parts) + 1 - level] if level else ()), module]))
            yield from (f"{base}.{each.name}" for each in names)
        case ast.Call(
            func=ast.Name(id="import_module" | "__import__") | ast.Attribute(attr="import_module"),
            args=[ast.Constant(value=str(name)), *_],
        ):
            yield name
