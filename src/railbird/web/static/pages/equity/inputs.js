// What is being asked, all of which lives in the address.

import { cardsIn, RANKS, SUITS } from "../../lib/cards/cards.js";
import { address, useQuery } from "../../lib/route.js";
import { useRef } from "../../vendor/preact-hooks.js";

export const MOST_PLAYERS = 10;

/** Each of `only` is a player's number and a hand class that they keep, as "2:set". */
const NOTHING = { range: [], board: "", dead: "", only: [], player: 1 };
const EXAMPLE = {
  ...NOTHING,
  range: [
    "22+, A2s+, K2s+, Q4s+, J6s+, T6s+, 98s-54s, 97s-64s, 96s-85s, " +
      "A5o+, K9o+, Q9o+, J9o+, T9o, A4o-A2o:0.5, K8o:0.5, T8o:0.5, 98o:0.5, 87o:0.25",
    "77+, ATs+, A5s-A4s, KTs+, QTs+, JTs, AJo+, KQo",
  ],
  board: "9h8h4c",
};
const TWO_CARDS = /^\s*((10|[2-9tjqka])[shdc♠♥♦♣][\ufe0e\ufe0f]?){2}\s*$/i;
const DECK = [...RANKS].flatMap((rank) => [...SUITS].map((suit) => rank + suit));

/** The cards of a range that is one exact hand. */
export const knownCards = (text) => (TWO_CARDS.test(text) ? cardsIn(text) : []);

const filtersOf = (only, seat) =>
  only.filter((each) => each.startsWith(`${seat + 1}:`)).map((each) => each.split(":")[1]);
const written = (filters) => filters.flatMap((names, seat) => names.map((name) => `${seat + 1}:${name}`));

function drawn(count, used) {
  const deck = DECK.filter((card) => !used.includes(card));
  return Array.from({ length: count }, () => deck.splice(Math.floor(Math.random() * deck.length), 1)).flat();
}

export function useInputs() {
  const [query, setQuery] = useQuery(NOTHING);
  const given =
    query.range.length || query.board || query.dead ? query : { ...EXAMPLE, player: query.player };
  const players = Array.from({ length: Math.max(given.range.length, 2) }, (_, at) => given.range[at] ?? "");
  const [board, dead] = [cardsIn(given.board), cardsIn(given.dead)];
  const seat = Math.min(Math.max(Math.floor(given.player), 1), players.length) - 1;
  const filters = players.map((_, at) => (board.length >= 3 ? filtersOf(given.only, at) : []));
  const seenBy = (viewer) => [
    ...board,
    ...dead,
    ...players.flatMap((text, at) => (at === viewer ? [] : knownCards(text))),
  ];

  // A stroke of the brush may land after other changes, and must not undo them.
  const latest = useRef(null);
  latest.current = { ...given, range: players };
  const change = (changes) => setQuery({ ...latest.current, ...changes }, { later: true });
  const step = (changes) => setQuery({ ...latest.current, ...changes }, { push: true });

  /** Filters are about the board as it was, so they become part of the `ranges` first. */
  function dealCards(cards, ranges) {
    const range = players.map((text, at) => (filters[at].length && ranges ? ranges[at] : text));
    step({ range, only: ranges ? [] : given.only, board: [...board, ...cards].join("") });
  }

  return {
    players,
    seat,
    board,
    filters,
    seenBy,
    boardText: given.board,
    deadText: given.dead,
    deal: players.every((text) => text.trim()) && {
      players,
      board: given.board,
      dead: given.dead,
      only: filters,
    },
    link: () => new URL(address("equity", latest.current), location.href).href,
    choose: (at) => at !== seat && change({ player: at + 1 }),
    setRange: (at, text) =>
      at < latest.current.range.length && change({ range: latest.current.range.with(at, text) }),
    setBoard: (text) => change({ board: text }),
    setDead: (text) => change({ dead: text }),
    setFilter: (at, names) => step({ only: written(filters.with(at, names)) }),
    keepFilter: (at, text) => step({ range: players.with(at, text), only: written(filters.with(at, [])) }),
    addPlayer: () => step({ range: [...players, "random"], player: players.length + 1 }),
    removePlayer: (at) =>
      step({
        range: players.toSpliced(at, 1),
        only: written(filters.toSpliced(at, 1)),
        player: Math.max(seat + (at > seat), 1),
      }),
    dealCards,
    dealAtRandom: (ranges) => dealCards(drawn(Math.max(3 - board.length, 1), seenBy(null)), ranges),
    showExample: () => step(EXAMPLE),
    clear: () => step({ ...NOTHING, range: ["", ""] }),
  };
}
