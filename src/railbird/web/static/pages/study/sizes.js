// The bet that offers given odds.

import { amount, percent } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { DataTable } from "../../lib/ui/data-table.js";
import { Figure } from "../../lib/ui/figures.js";
import { Panel } from "../../lib/ui/layout.js";
import { Answered } from "../../lib/ui/status.js";
import { Download } from "./download.js";
import { Formula, shareText } from "./formula.js";
import { Graph } from "./graph.js";
import { AmountField, CallersField, inPercent, PercentField, useInputs, useStudy } from "./inputs.js";

const INPUTS = { pot: 100, callers: 1, odds: 30 };
const USUAL_COLUMNS = [
  { label: "Of the pot", show: (row) => percent(row.pots, 0) },
  { label: "Bet", show: (row) => amount(row.bet) },
  { label: "Equity to call", show: (row) => percent(row.required_equity) },
  { label: "They must defend", show: (row) => percent(row.defence_frequency) },
  { label: "A bluff must work", show: (row) => percent(row.bluff_break_even) },
];

function Sized({ pot, odds, callers, bet }) {
  const terms = { pot: amount(pot), odds: shareText(odds), callers };
  return html`
    <${Figure} label="Bet" value=${amount(bet)} note=${`Each caller then needs ${shareText(odds)} equity`} />
    <${Formula} template="{pot} × {odds} ÷ (1 − ({callers} + 1) × {odds})" terms=${terms} result=${amount(bet)} />`;
}

function ByCallers({ rows, query, set }) {
  const byOdds = [...new Set(rows.map((row) => row.odds))].map((odds) =>
    rows.filter((row) => row.odds === odds),
  );
  const cell = ({ odds, callers, bet }) =>
    bet === null
      ? html`<span class="muted">–</span>`
      : html`<button type="button" class="study-size" aria-pressed=${inPercent(odds) === query.odds && callers === query.callers}
          onClick=${() => set({ odds: inPercent(odds), callers })}>${amount(bet)}</button>`;
  const columns = [
    { label: "Odds", left: true, show: ([first]) => shareText(first.odds) },
    ...byOdds[0].map(({ callers }, at) => ({
      label: at ? callers : "1 caller",
      show: (row) => cell(row[at]),
    })),
  ];
  return html`<${DataTable} label="Bets by odds and callers" columns=${columns} rows=${byOdds} />
    <p class="hint">A dash: however large, no bet asks that much of so many callers.</p>`;
}

export function Sizes() {
  const { query, set, field } = useInputs("sizes", INPUTS);
  const [body, pot] = [{ ...query, odds: query.odds / 100 }, { pot: query.pot }];
  const sized = useStudy("size", body);
  const tables = useStudy("sizes", pot);
  return html`<div class="columns side-left">
    <${Panel} title="The price to charge" class="study-inputs">
      <${AmountField} label="Pot, before the bet" ...${field("pot")} />
      <${PercentField} label="Odds to offer, %" slider=${{ max: 49.5 }} ...${field("odds")}
        hint="The equity that a caller will need. A draw with less loses by calling." />
      <${CallersField} ...${field("callers")} />
      <${Answered} answer=${sized}>${(data) => html`<${Sized} ...${data} />`}<//>
    <//>
    <div class="stack">
      ${
        sized.data &&
        html`<${Graph} graph=${sized.data.graph} stale=${sized.stale} path="size" body=${body}
        height=${280} onPick=${(odds) => set({ odds })} />`
      }
      <${Panel} title="The usual sizes, against one player"
        actions=${html`<${Download} path="sizes/usual" body=${pot} disabled=${tables.stale} tableOnly />`}>
        <${Answered} answer=${tables}>
          ${({ usual }) => html`<${DataTable} label="The usual sizes" columns=${USUAL_COLUMNS} rows=${usual} />`}
        <//>
      <//>
      <${Panel} title="Bets by odds and callers"
        actions=${html`<${Download} path="sizes/rows" body=${pot} disabled=${tables.stale} />`}>
        <${Answered} answer=${tables}>${({ rows }) => html`<${ByCallers} rows=${rows} query=${query} set=${set} />`}<//>
      <//>
    </div>
  </div>`;
}
