"""A table's chat. It is kept in memory only."""

import time
from collections import deque
from typing import Literal, NamedTuple

from railbird.casino.refusals import RefusedError, short_text
from railbird.web.pages.casino.messages import ChatLine, Say

MOST_LINES = 100
MOST_AT_ONCE, QUIET_SECONDS = 5, 10.0
_JOINER = "\u200d"  # not printable, but part of many emoji


class _Kept(NamedTuple):
    line: ChatLine
    request: str | None
    time: float


class Chat:
    def __init__(self) -> None:
        self._kept: deque[_Kept] = deque(maxlen=MOST_LINES)
        self.latest = 0

    def since(self, number: int) -> list[ChatLine]:
        return [kept.line for kept in self._kept if kept.line.number > number]

    def announce(self, text: str) -> None:
        self._add("dealer", None, "Dealer", text, None)

    def say(self, account: int, name: str, host: bool, asked: Say) -> None:
        own = [kept for kept in self._kept if kept.line.account == account]
        if any(kept.request == asked.id for kept in own):
            return
        short_text("a message", asked.text.replace(_JOINER, ""))
        if sum(kept.time > time.monotonic() - QUIET_SECONDS for kept in own) >= MOST_AT_ONCE:
            raise RefusedError(
                "limit", f"the chat takes {MOST_AT_ONCE} messages in {QUIET_SECONDS:.0f} seconds"
            )
        self._add("host" if host else "player", account, name, asked.text.strip(), asked.id)

    def _add(
        self,
        role: Literal["dealer", "host", "player"],
        account: int | None,
        name: str,
        text: str,
        request: str | None,
    ) -> None:
        self.latest += 1
        line = ChatLine(number=self.latest, role=role, account=account, name=name, text=text)
        self._kept.append(_Kept(line, request, time.monotonic()))
