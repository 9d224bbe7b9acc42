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


class OpenGame:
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
        self._games: dict[str, OpenGame] = {}
        self._lock = threading.Lock()

    def latest_first(self) -> list[OpenGame]:
        with self._lock:
            return list(reversed(self._games.values()))

    def add(self, game: OpenGame) -> None:
        with self._lock:
            self._games[game.id] = game
            if len(self._games) > MOST_GAMES:
                del self._games[next(iter(self._games))]

    def remove(self, game: OpenGame) -> None:
        with self._lock:
            self._games.pop(game.id, None)

    @contextmanager
    def using(self, game_id: str, step: int | None = None) -> Iterator[OpenGame]:
        """One request at a time. With `step`, only if the game still stands there."""
        with self._lock:
            if game_id not in self._games:
                raise HTTPException(404, "there is no such game; games end with the server")
            game = self._games[game_id] = self._games.pop(game_id)
        with game.lock:
            if step not in (None, game.step):
                raise HTTPException(409, "the game has moved on, perhaps in another tab")
            yield game
