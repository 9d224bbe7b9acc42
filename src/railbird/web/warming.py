"""Having the kernels ready before a page needs them."""

import multiprocessing
import threading

from railbird.web.site import Site
from railbird.workers import start_worker, starting_workers


def warm_up(site: Site) -> None:
    """Compile in another process, where it holds up nothing, and then load the result in this one."""

    def run() -> None:
        process.join()
        if process.exitcode == 0:
            _use_kernels(site.settings.guests)
        site.compiling = False

    site.compiling = True
    process = multiprocessing.get_context("spawn").Process(
        target=_compile, args=(site.settings.guests,), daemon=True
    )
    with starting_workers():
        process.start()
    threading.Thread(target=run, daemon=True).start()


def _compile(casino_only: bool) -> None:
    start_worker()
    _use_kernels(casino_only)


def _use_kernels(casino_only: bool) -> None:
    from railbird import casino

    if not casino_only:
        from railbird.odds import Board
        from railbird.showdown import equity
        from railbird.strategy import advise, set_up

        equity("AKs", "15%", board="2c7dJh")
        equity("AKs", "15%", "random", trials=1_000)
        Board("2c7dJh").strengths()
        advise(set_up("AhKh", "2c7dJh", pot="10").spot)
    casino.advise("AhKh", "2c7dJh")
