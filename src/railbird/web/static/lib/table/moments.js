// The events of a hand, as web/views/moments.py gives them. `show` words an amount.

import { amount, capital } from "../format.js";

const VERBS = { raise: "raises to", return: "takes back", cash_out: "cashes out" };
const PAYMENTS = { cash_out: "Cash-out", win: "Wins" };
export const UNSAID = ["deal", "return", "show"];

export function inWords({ event, amount: size, all_in }, show = amount) {
  return [VERBS[event] ?? `${event}s`, size && show(size), all_in && "and is all-in"]
    .filter(Boolean)
    .join(" ");
}

/** What each player did last on the street of the last of `past`. */
function lastActions(past, show) {
  const said = {};
  for (const { event, player, amount: size, street } of past) {
    if (street !== past.at(-1).street || UNSAID.includes(event)) continue;
    said[player] = PAYMENTS[event] ? `${PAYMENTS[event]} ${show(size)}` : capital(event);
  }
  return said;
}

/** `seats` as `PokerTable` takes them, after the moments in `past`. `isOpen(player)` turns their cards up. */
export function seatsAfter(past, seats, isOpen, show = amount) {
  const now = past.at(-1);
  const said = lastActions(past, show);
  return seats.map(({ name, position, cards }, index) => {
    const folded = !now.live.includes(index);
    const seen = isOpen(index) ? cards : [];
    return {
      name,
      position,
      stack: now.stacks[index],
      bet: now.bets[index],
      cards: folded ? seen : [...seen, null, null].slice(0, 2),
      folded,
      button: index === seats.length - 1,
      won: past.some(({ event, player }) => event === "win" && player === index),
      says: said[index],
    };
  });
}
