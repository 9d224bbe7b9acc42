// A range's equity, hand by hand.

import { Cards } from "../../lib/cards/cards.js";
import { HANDS, HandGrid, HeatLegend } from "../../lib/cards/grid.js";
import { number, percent } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { combosOf } from "../../lib/range-editor/suits.js";
import { Panel } from "../../lib/ui/layout.js";
import { ErrorText } from "../../lib/ui/status.js";
import { useMemo, useState } from "../../vendor/preact-hooks.js";
import { decimalsOf, orLess, plusMinus } from "./answers.js";

const NARROWEST_SCALE = 0.04;

/** Colours span the equities that occur, but never so little that a trifle looks large. */
export function heatScale(equities) {
  const [least, most] = [Math.min(...equities), Math.max(...equities)];
  const span = Math.max(most - least, NARROWEST_SCALE);
  const low = Math.min(Math.max((least + most - span) / 2, 0), 1 - span);
  return {
    level: (equity) => (equity - low) / span,
    legend: html`<${HeatLegend} low=${percent(low, 0)} high=${percent(low + span, 0)} />`,
  };
}

export const withError = ({ equity, std_error: error }) =>
  percent(equity, decimalsOf(error, 1)) + (error ? ` ${plusMinus(error)}` : "");

function Combos({ hand, whole, combos }) {
  return html`<div class="combo-list">
    <h3>${hand} <span>${withError(whole)}</span></h3>
    <ul>
      ${combosOf(hand).map((name) => combos[name] && html`<li><${Cards} cards=${name} size="small" />${withError(combos[name])}</li>`)}
    </ul>
  </div>`;
}

export function HeatMap({ hands, seat, lit }) {
  const [pointed, setPointed] = useState(HANDS.indexOf("AQo"));
  const { cells = [], combos, trials } = hands.data ?? {};
  const held = cells.filter(Boolean);
  const scale = heatScale(held.map((part) => part.equity));
  const shown = cells[pointed] ? pointed : cells.findIndex(Boolean);
  const worstError = Math.max(0, ...held.map((part) => part.std_error));

  function cell(at) {
    const part = cells[at];
    const emphasis = lit && { lit: lit.includes(at), dim: !lit.includes(at) };
    if (!part) return emphasis;
    return {
      level: scale.level(part.equity),
      text: number(100 * part.equity),
      says: withError(part),
      ...emphasis,
    };
  }

  const point = (at) => cells[at] && setPointed(at);
  const grid = useMemo(
    () => html`<${HandGrid} label="Equity by hand" cell=${cell} onPick=${point} onHover=${point} />`,
    [hands.data, lit],
  );
  return html`<${Panel} title="Heat map" class="heat-map" stale=${hands.stale && held.length > 0}
    actions=${hands.loading && !held.length && html`<span class="spinner" />`}>
    <div class="row apart caption">
      <span class="hint">Player ${(hands.data?.player ?? seat) + 1}’s equity by hand, %</span>${held.length > 0 && scale.legend}
    </div>
    ${grid}
    ${held.length > 0 && html`<${Combos} hand=${HANDS[shown]} whole=${cells[shown]} combos=${combos} />`}
    ${worstError > 0 && html`<p class="hint">From ${number(trials)} trials; each cell’s error is ${orLess(worstError)}.</p>`}
    <${ErrorText} error=${hands.error} />
  <//>`;
}
