"""The house edge and the hints, both worked out away from the event loop and from the ledger's thread."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from railbird import casino
from railbird.casino import Rules
from railbird.web.jobs import Job, Jobs, Reporter


class Odds:
    def __init__(self, jobs: Jobs) -> None:
        self.thread = ThreadPoolExecutor(1, "hints")
        self._jobs = jobs
        self._solves: dict[Rules, Job] = {}

    def close(self) -> None:
        self.thread.shutdown(wait=False, cancel_futures=True)

    def solve(self, rules: Rules) -> Job:
        """Once for as long as the server runs. One that failed is reported, and tried again if asked again."""
        if rules not in self._solves:
            self._solves[rules] = self._jobs.start("casino edge", _edge, rules.to_dict())
        job = self._solves[rules]
        if job.state in ("failed", "cancelled"):
            del self._solves[rules]
        return job


def _edge(reporter: Reporter, rules: dict[str, Any]) -> dict[str, Any]:
    return casino.edge(Rules.from_dict(rules), progress=reporter.progress).to_dict()
