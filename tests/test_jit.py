import errno
from pathlib import Path

import pytest

import railbird
from railbird import jit
from railbird.jit import sources_of

PACKAGE = Path(railbird.__file__).parent


def test_a_kernels_sources_are_all_the_files_whose_constants_it_may_freeze():
    found = {
        file.relative_to(PACKAGE).as_posix() for file in sources_of(PACKAGE / "showdown/kernels/trials.py")
    }
    assert found >= {"jit.py", "cards/card.py", "showdown/strength.py", "showdown/kernels/lanes.py"}
    assert not any(name.startswith(("cli/", "table/")) for name in found)


def test_imports_are_followed_however_they_are_written(tmp_path):
    (tmp_path / "kernel.py").write_text(
        "from railbird.cards import (\n    grid as drawing,\n    ranking,\n)\n"
    )
    assert {file.stem for file in sources_of(tmp_path / "kernel.py")} >= {"grid", "ranking", "combos", "card"}


def double(number):
    return 2 * number


def hits_and_result(argument=21):
    """As a new process would find them."""
    compiled = jit.kernel(double)
    result = compiled(argument)
    return compiled.stats.cache_hits.total(), result


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(jit, "cache_folder", lambda source: tmp_path)
    return tmp_path


def flipped(data):
    middle = len(data) // 3
    return data[:middle] + bytes(byte ^ 0xFF for byte in data[middle : middle + 8]) + data[middle + 8 :]


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["nbc", "nbi"])
@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: bytes(len(data)), flipped]
)
def test_a_damaged_cache_is_compiled_again_and_mended(cache, ending, damage):
    assert [hits_and_result(), hits_and_result()] == [(0, 42), (1, 42)]
    (file,) = cache.rglob(f"*.{ending}")
    file.write_bytes(damage(file.read_bytes()))
    assert [hits_and_result(), hits_and_result()] == [(0, 42), (1, 42)]


@pytest.mark.slow
def test_a_full_disk_only_costs_the_cache_and_never_runs_other_code(cache, monkeypatch):
    def fail(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    hits_and_result(21)
    next(cache.rglob("*.nbi")).unlink()
    monkeypatch.setattr(jit.caching.IndexDataCacheFile, "_save_data", fail)
    assert [hits_and_result(0.25), hits_and_result(0.25)] == [(0, 0.5), (0, 0.5)]
