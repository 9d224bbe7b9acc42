// How often each kind of hand is dealt, or made.

import { capital, number, percent } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { DataTable } from "../../lib/ui/data-table.js";
import { Bar } from "../../lib/ui/figures.js";
import { Panel } from "../../lib/ui/layout.js";
import { Answered } from "../../lib/ui/status.js";
import { Download } from "./download.js";
import { useReference } from "./inputs.js";

const bar = (key) => ({
  label: html`<span class="unseen">As a bar</span>`,
  show: (row) => html`<${Bar} share=${row[key]} />`,
});
const DEALT = [
  { label: "Kind of hand", left: true, show: (row) => capital(row.kind) },
  { key: "combos", label: "Combos" },
  { label: "One in", show: (row) => number(row.one_in, 1) },
  { label: "Chance", show: (row) => percent(row.chance, 2) },
  bar("chance"),
];
const CATEGORIES = [
  { label: "Category", left: true, show: (row) => capital(row.category.replaceAll("_", " ")) },
  ...[5, 7].flatMap((cards) => [
    { label: `In ${cards} cards`, show: (row) => number(row[`count_${cards}`]) },
    { label: "Chance", show: (row) => percent(row[`chance_${cards}`], 4) },
  ]),
];

function Reference({ name, title, columns, note }) {
  const answer = useReference(name);
  return html`<${Panel} title=${title} actions=${html`<${Download} path=${`reference/${name}`} />`}>
    <${Answered} answer=${answer}>${({ rows }) => html`<${DataTable} label=${title} columns=${columns} rows=${rows} />`}<//>
    <p class="hint">${note}</p>
  <//>`;
}

export const Frequencies = () => html`
  <div class="columns">
    <${Reference} name="dealt" title="Being dealt" columns=${DEALT} note="Exact, out of 1,326 combinations." />
    <${Reference} name="categories" title="Making a hand" columns=${CATEGORIES}
      note="Exact. Five cards are your two and the flop; seven reach the river." />
  </div>
`;
