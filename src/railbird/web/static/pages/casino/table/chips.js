// Chips: the rack to pick from, and the stacks on the felt.

import { Chip } from "../../../lib/cards/cards.js";
import { number } from "../../../lib/format.js";
import { html } from "../../../lib/html.js";
import { chipText } from "../labels.js";

const TINTS = 5;
const TALLEST = 7;

/** Which chips to draw for an amount, largest first. The label, not the drawing, is exact. */
function tintsOf(value, chips) {
  const tints = [];
  for (let at = chips.length - 1; at >= 0; at--) {
    for (; value >= chips[at] && tints.length < TALLEST; value -= chips[at]) tints.push(at % TINTS);
  }
  return tints.length ? tints : [0];
}

export function Stack({ value, chips, plain }) {
  const tints = tintsOf(value, chips);
  return html`<span class="casino-stack" aria-hidden="true">
    ${tints.map(
      (tint, at) => html`<span key=${`${at}-${tint}`} style=${{ "--height": at }}>
        <${Chip} tint=${tint} label=${!plain && at === tints.length - 1 && chipText(value)} />
      </span>`,
    )}
  </span>`;
}

export const Rack = ({ chips, picked, onPick }) => html`
  <div class="casino-rack" role="group" aria-label="Chips">
    ${chips.map(
      (value, at) => html`<button type="button" class="bare" aria-label=${`Chip of ${number(value)}`}
        aria-pressed=${at === picked} onClick=${() => onPick(at)}>
        <${Chip} tint=${at % TINTS} label=${chipText(value)} />
      </button>`,
    )}
  </div>
`;
