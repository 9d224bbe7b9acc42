"""From a strategy's name to a player: a built-in, a rule file, `bots.py:Class`, settings, or a clone."""

import importlib.util
import inspect
import os
import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from railbird.errors import InputError, read_as
from railbird.progress import Progress, ignore
from railbird.strategy.parameters import Parameter, declared_by, overridden, values_of
from railbird.strategy.players import baselines
from railbird.strategy.players.clones.clone import PREFIX, Clone
from railbird.strategy.printing import prints_to_stderr
from railbird.strategy.protocol import Strategy

if TYPE_CHECKING:
    from railbird.strategy.rules.program import Program

StrategyLike = str | os.PathLike[str] | Callable[..., Strategy]

LIBRARY = Path(__file__).parents[1] / "rules" / "library"
FIELD = ("rock", "tag", "lag", "station", "fish", "maniac")
RULE_FILES = ("classic", *FIELD)
BASELINES: dict[str, Callable[..., Strategy]] = {
    "caller": baselines.Caller,
    "raiser": baselines.Raiser,
    "folder": baselines.Folder,
    "random": baselines.Random,
}
ADVISOR = "railbird"
BUILT_IN = (ADVISOR, *RULE_FILES, *BASELINES)
DEFAULT = ADVISOR


@dataclass(frozen=True)
class Variant:
    """A strategy with other values for its parameters. It goes wherever a strategy does, workers included."""

    strategy: StrategyLike
    parameters: Mapping[str, float]
    name: str | None = None
    """For tables of results; by default the strategy's own."""

    def __call__(self, seed: int = 0) -> Strategy:
        return load_strategy(self, seed=seed)


def load_strategy(
    spec: StrategyLike, *, seed: int = 0, parameters: Mapping[str, float] | None = None
) -> Strategy:
    """A new player from a built-in's name, a rule file, `bots.py:Class`, a settings file, or a class.

    `clone:NAME` is a clone of a player in the default tracker.

    `parameters` overrides those that the strategy declares. Loading a .py file runs its code.
    """
    (spec,) = with_clones([spec])
    values = values_of(parameters_of(Variant(spec, parameters) if parameters else spec))
    source = _find(base_of(spec))
    if isinstance(source, Path):
        from railbird.strategy.rules.player import RulePlayer

        return RulePlayer(program_in(source), seed, values)
    arguments: dict[str, Any] = {"seed": seed} if _takes_seed(source) else {}
    if values:
        arguments["parameters"] = values
    try:
        with prints_to_stderr():
            player = source(**arguments)
    except (Exception, SystemExit) as error:
        raise InputError(f"cannot start {strategy_name(spec)}: {describe_exception(error)}") from error
    if not callable(getattr(player, "act", None)):
        raise InputError(f"{strategy_name(spec)} has no act(spot) method")
    return player


def cloned_name(spec: StrategyLike) -> str | None:
    """The NAME of `clone:NAME`."""
    return spec[len(PREFIX) :] if isinstance(spec, str) and spec.lower().startswith(PREFIX) else None


def with_clones(
    specs: Sequence[StrategyLike], tracker: str | os.PathLike[str] | None = None, progress: Progress = ignore
) -> list[StrategyLike]:
    """With each `clone:NAME` built, and only once, so that nothing later needs the tracker."""
    clones: dict[str, Clone] = {}

    def built(spec: StrategyLike) -> StrategyLike:
        if isinstance(spec, Variant):
            return replace(spec, strategy=built(spec.strategy))
        if (name := cloned_name(spec)) is None:
            return spec
        if name not in clones:
            from railbird.strategy.players.clones.fitting import clone_of

            clones[name] = clone_of(name, tracker, progress=progress)
        return clones[name]

    return list(map(built, specs))


def parameters_of(spec: StrategyLike) -> dict[str, Parameter]:
    """What a strategy declares, with the values that it plays by."""
    if variant := _as_variant(spec):
        owner = _owner(spec.strategy if isinstance(spec, Variant) else spec)
        return overridden(owner, parameters_of(variant.strategy), variant.parameters)
    source = _find(spec)
    return (
        dict(program_in(source).parameters) if isinstance(source, Path) else declared_by(_owner(spec), source)
    )


def base_of(spec: StrategyLike) -> StrategyLike:
    """The rule file, class or built-in under any settings."""
    variant = _as_variant(spec)
    return base_of(variant.strategy) if variant else spec


def located(spec: StrategyLike) -> StrategyLike:
    """With full paths, since a worker may have another current folder."""
    if variant := _as_variant(spec):
        return replace(variant, strategy=located(variant.strategy), parameters=dict(variant.parameters))
    if callable(spec) or is_built_in(spec):
        return spec
    file, _, name = os.fspath(spec).rpartition(":")
    return f"{Path(file).absolute()}:{name}" if file.lower().endswith(".py") else Path(spec).absolute()


def fingerprint(spec: StrategyLike) -> bytes:
    """The file and the values behind a strategy, so that an edited bot makes a different match."""
    if variant := _as_variant(spec):
        values = sorted((name, float(value)) for name, value in variant.parameters.items())
        return repr((strategy_name(variant.strategy), values)).encode() + fingerprint(variant.strategy)
    if isinstance(spec, Clone):
        return repr(astuple(spec)).encode()
    file = rule_file(spec) or file_of(spec)
    return file.read_bytes() if file else b""


def file_of(spec: StrategyLike) -> Path | None:
    """The user's own file that `spec` names."""
    if isinstance(spec, Variant):
        return file_of(spec.strategy)
    if callable(spec) or is_built_in(spec) or cloned_name(spec) is not None:
        return None
    file = os.fspath(spec).rpartition(":")[0]
    return Path(file if file.lower().endswith(".py") else spec)


def is_built_in(spec: StrategyLike) -> bool:
    return isinstance(spec, str) and spec.lower() in BUILT_IN


def is_settings_file(spec: StrategyLike) -> bool:
    in_toml = isinstance(spec, str | os.PathLike) and os.fspath(spec).lower().endswith(".toml")
    return in_toml and cloned_name(spec) is None


def strategy_name(spec: StrategyLike) -> str:
    """A short name for tables of results."""
    if isinstance(spec, Variant):
        return spec.name or strategy_name(spec.strategy)
    if original := spec.original if isinstance(spec, Clone) else cloned_name(spec):
        return PREFIX + original
    if callable(spec):
        return str(getattr(spec, "__name__", type(spec).__name__))
    file, _, name = os.fspath(spec).rpartition(":")
    return name if file.lower().endswith(".py") else Path(spec).stem


def about(name: str) -> str:
    """A built-in strategy in a sentence."""
    if name == ADVISOR:
        return "Reads its opponents, and prices every action."
    if name in BASELINES:
        return BASELINES[name].__doc__ or ""
    return (LIBRARY / f"{name}.rules").read_text("utf-8").partition("# ")[2].partition(".")[0] + "."


def rule_file(spec: StrategyLike) -> Path | None:
    source = _find(base_of(spec))
    return source if isinstance(source, Path) else None


def program_in(path: Path) -> "Program":
    return _program(path, _changed(path))


def describe_exception(error: BaseException) -> str:
    """What went wrong in somebody's own code, and where."""
    frames = traceback.extract_tb(error.__traceback__)
    where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if len(frames) > 1 else ""
    return f"{type(error).__name__}: {error}{where}"


def _owner(spec: StrategyLike) -> str:
    """How messages about its parameters name a strategy."""
    if not callable(spec) and is_settings_file(spec):
        return Path(spec).name
    rules = rule_file(spec)
    return rules.name if rules else strategy_name(spec)


def _as_variant(spec: StrategyLike) -> Variant | None:
    if callable(spec) or not is_settings_file(spec):
        return spec if isinstance(spec, Variant) else None
    path = Path(spec)
    written, values = _settings(path.absolute(), _changed(path))
    if is_settings_file(written):
        raise InputError(f"{path.name}: the strategy of a settings file cannot be another settings file")
    if cloned_name(written) is not None:
        raise InputError(f"{path.name}: a clone has no parameters to set")
    strategy = written if is_built_in(written) else str(path.parent / written)
    read_as(path.name, _find, strategy)
    return Variant(strategy, values, path.stem)


def _find(spec: StrategyLike) -> Path | Callable[..., Strategy]:
    (spec,) = with_clones([spec])
    if callable(spec):
        return spec
    if not isinstance(spec, str | os.PathLike):
        raise InputError(f"a strategy is a name, a file or a class, not {spec!r}")
    text = os.fspath(spec)
    if is_built_in(spec):
        if text.lower() == ADVISOR:
            return importlib.import_module("railbird.strategy.advisor.player").Advisor  # type: ignore[no-any-return]
        return BASELINES.get(text.lower()) or LIBRARY / f"{text.lower()}.rules"
    file, _, name = text.rpartition(":")
    if file.lower().endswith(".py"):
        found = getattr(_module(Path(file).absolute(), _changed(Path(file))), name, None)
        if not callable(found):
            raise InputError(f"{file} has no class {name!r}")
        return found  # type: ignore[no-any-return]
    if text.lower().endswith(".py"):
        raise InputError(f"name the class too, as in {text}:MyBot")
    if not os.path.isfile(text):  # noqa: PTH113 - unlike Path's, this never raises
        close = get_close_matches(text.lower(), BUILT_IN, 1)
        hint = f"did you mean {close[0]}?" if close else f"the built-in ones are {', '.join(BUILT_IN)}"
        raise InputError(f"there is no strategy or rule file {text!r}; {hint}")
    return Path(text)


def _changed(path: Path) -> tuple[int, int]:
    try:
        status = path.stat()
    except OSError as error:
        raise InputError(f"cannot read {str(path)!r}: {error.strerror}") from None
    return status.st_mtime_ns, status.st_size


@lru_cache(maxsize=64)
def _program(path: Path, _version: tuple[int, int]) -> "Program":
    from railbird.strategy.rules.program import read_program

    return read_program(path)


@lru_cache(maxsize=64)
def _settings(path: Path, _version: tuple[int, int]) -> tuple[str, dict[str, float]]:
    from railbird.strategy.players.settings import read_settings

    return read_settings(path)


@lru_cache(maxsize=64)
def _module(path: Path, _version: tuple[int, int]) -> Any:
    spec = importlib.util.spec_from_file_location(f"railbird_bot_{path.stem}", path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    if str(path.parent) not in sys.path:  # so that it can import its neighbours, as a script can
        sys.path.append(str(path.parent))
    try:
        with prints_to_stderr():
            spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise InputError(f"cannot load {path.name}: {describe_exception(error)}") from error
    return module


@lru_cache(maxsize=256)
def _takes_seed(make: Callable[..., Any]) -> bool:
    try:
        return "seed" in inspect.signature(make).parameters
    except (TypeError, ValueError):
        return False
