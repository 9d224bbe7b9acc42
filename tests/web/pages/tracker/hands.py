"""Histories for the Tracker page's tests."""

import io
import time
import zipfile
from functools import cache

from railbird.arena.sample import sample_hands
from railbird.history.writing import hand_text

HOSTILE = "<img src=x onerror=alert(1)>"


@cache
def played(count=400):
    """A hero's hands against bots, of which the maniac has a hostile name."""

    def renamed(hand):
        players = (each._replace(name=HOSTILE) if each.name == "Maniac" else each for each in hand.players)
        return hand._replace(site="pokerstars", players=tuple(players))

    return tuple(map(renamed, sample_hands(count)))


def history(hands):
    return "".join(hand_text(hand, "pokerstars") + "\n\n\n" for hand in hands)


def with_a_broken_hand(hands):
    """The text, and the line on which its cut-off last hand starts."""
    whole = history(hands[:-1])
    return whole + history(hands[-1:]).partition("*** HOLE")[0], whole.count("\n") + 1


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def eventually(look):
    deadline = time.monotonic() + 600
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def ended(api, response):
    """The job that a response started, once it is over."""
    assert response.status_code == 200, response.text
    address = f"/api/jobs/{response.json()['id']}"
    return eventually(lambda: (job := api.get(address).json())["state"] != "running" and job)
