// The combinations of one cell, to pick one by one.

import { Cards, SUITS } from "../cards/cards.js";
import { percent } from "../format.js";
import { html } from "../html.js";
import { moveInGrid } from "../keys.js";

/** The names of a cell's combinations, as the server writes them. */
export function combosOf([high, low, kind]) {
  const fits = (first, second) =>
    kind === "s" ? first === second : kind === "o" ? first !== second : first < second;
  return [...SUITS].flatMap((one, first) =>
    [...SUITS].filter((_, second) => fits(first, second)).map((other) => high + one + low + other),
  );
}

export function SuitPicker({ hand, blocked, weightOf, onPick }) {
  const combos = combosOf(hand);
  const columns = combos.length === 6 ? 3 : 4;
  return html`<div class="suit-picker" role="group" aria-label=${`Suits of ${hand}`} style=${{ "--columns": columns }}
    onKeyDown=${(event) => moveInGrid(event, columns)}>
    ${combos.map((combo) => {
      const isBlocked = blocked.some((card) => combo.includes(card));
      return html`<button type="button" aria-label=${combo} aria-pressed=${weightOf(combo) > 0} aria-disabled=${isBlocked}
        onClick=${() => isBlocked || onPick(combo)}>
        <${Cards} cards=${combo} size="small" /><small>${isBlocked ? "blocked" : percent(weightOf(combo), 0)}</small>
      </button>`;
    })}
  </div>`;
}
