// How each player's equity is spread: over the hands of their range, or over the cards that can come.

import { number, percent } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { Choice } from "../../lib/ui/fields.js";
import { Empty, Panel } from "../../lib/ui/layout.js";
import { Plot } from "../../lib/ui/plot.js";
import { Loading } from "../../lib/ui/status.js";
import { useMemo, useState } from "../../vendor/preact-hooks.js";
import { orLess, plusMinus } from "./answers.js";

const VIEWS = [
  ["hands", "This street"],
  ["cards", "Next street"],
];
const wholePercent = (share) => percent(share, 0);

function overHands({ curves }) {
  const error = Math.max(...curves.map((curve) => curve.std_error));
  return {
    x: curves[0].equities.map((_, at, all) => at / (all.length - 1)),
    values: curves.map((curve) => curve.equities),
    xLabel: "Share of the range, best hands first",
    showX: wholePercent,
    note: error > 0 && `Sampled: a typical combo’s error is ${plusMinus(error)}.`,
  };
}

function overCards({ cards, ranges }) {
  const after = Object.values(cards);
  const error = Math.max(...after.flatMap((card) => card.std_error));
  return {
    x: after.map((_, at) => at + 1),
    values: ranges.map((_, seat) => after.map((card) => card.equity[seat]).sort((one, other) => other - one)),
    xLabel: "Next cards, each player’s best first",
    showX: number,
    note: error > 0 && `Sampled: each card’s error is ${orLess(error)}.`,
  };
}

function drawing({ values, note, ...axes }) {
  const lines = values.map((each, seat) => ({ label: `Player ${seat + 1}`, values: each }));
  return html`<${Plot} label="Equity graph" lines=${lines} yLabel="Equity" showY=${wholePercent} height=${240} ...${axes} />
    ${note && html`<p class="hint">${note}</p>`}`;
}

export function EquityGraph({ hands, next }) {
  const [view, setView] = useState("hands");
  const [answer, spread] = next && view === "cards" ? [next, overCards] : [hands, overHands];
  const graph = useMemo(() => answer.data && drawing(spread(answer.data)), [answer.data]);
  const views = next && html`<${Choice} label="Street" value=${view} onChange=${setView} options=${VIEWS} />`;
  const nothing = html`<${Empty} title="Who has the stronger hands?" text="Each range is drawn here from its best hand to its worst." />`;
  return html`<${Panel} title="Equity graph" stale=${graph && answer.stale} actions=${views}>
    ${graph || (answer.loading ? html`<${Loading} />` : nothing)}
  <//>`;
}
