"""The games that the Play page has open."""

import secrets
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from fastapi import HTTPException

from railbird.errors import InputError, RailbirdError
from railbird.strategy.players.clones.clone import Clone
from railbird.strategy.players.sources import StrategyLike
from railbird.table.spot import Spot
from railbird.web.site import Site

if TYPE_CHECKING:
    from railbird.arena.practice.session import Session

MOST_GAMES, MOST_HANDS = 20, 5_000


class Sitting:
    def __init__(self, session: "Session", opponents: Sequence[StrategyLike], *, tracks: bool) -> None:
        from railbird.arena.practice.training import Training

        self.id, self.training, self.tracks = secrets.token_hex(8), Training(session), tracks
        self.thin_clones = list(dict.fromkeys(o for o in opponents if isinstance(o, Clone) and o.is_thin))
        self.tracking_problem: str | None = None
        self.lock, self._tracking = threading.Lock(), threading.Lock()

    @property
    def step(self) -> int:
        return self.training.number + self.training.decisions

    @property
    def spot(self) -> Spot:
        if self.training.session.spot is None:
            raise InputError("the hand is over")
        return self.training.session.spot

    def track(self, site: Site) -> None:
        """Play goes on meanwhile, and what fails is tried again after the next move."""
        if not self.tracks:
            return
        from railbird.tracker.tracker import Tracker

        with self._tracking:
            try:
                self.training.session.track(Tracker(site.settings.db))
                self.tracking_problem = None
            except RailbirdError as error:
                self.tracking_problem = site.without_folders(str(error))


class Games:
    """Past `MOST_GAMES`, the one that has waited longest is dropped."""

    def __init__(self) -> None:
        self._sittings: dict[str, Sitting] = {}
        self._lock = threading.Lock()

    def latest_first(self) -> list[Sitting]:
        with self._lock:
            return list(reversed(self._sittings.values()))

    def add(self, sitting: Sitting) -> None:
        with self._lock:
            self._sittings[sitting.id] = sitting
            if len(self._sittings) > MOST_GAMES:
                del self._sittings[next(iter(self._sittings))]

    def remove(self, sitting: Sitting) -> None:
        with self._lock:
            self._sittings.pop(sitting.id, None)

    @contextmanager
    def using(self, game_id: str, step: int | None = None) -> Iterator[Sitting]:
        """One request at a time. With `step`, only if the game still stands there."""
        with self._lock:
            if game_id not in self._sittings:
                raise HTTPException(404, "there is no such game; games end with the server")
            sitting = self._sittings[game_id] = self._sittings.pop(game_id)
        with sitting.lock:
            if step not in (None, sitting.step):
                raise HTTPException(409, "the game has moved on, perhaps in another tab")
            yield sitting
