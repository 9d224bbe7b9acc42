// The 169 starting hands against random opponents, and their groups.

import { Cards } from "../../lib/cards/cards.js";
import { HANDS, HandGrid, HeatLegend } from "../../lib/cards/grid.js";
import { capital, number, percent, plural } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { useKeys } from "../../lib/keys.js";
import { DataTable } from "../../lib/ui/data-table.js";
import { Choice } from "../../lib/ui/fields.js";
import { Bar } from "../../lib/ui/figures.js";
import { Panel } from "../../lib/ui/layout.js";
import { Answered, Badge } from "../../lib/ui/status.js";
import { Download } from "./download.js";
import { useInputs, useReference, useStudy } from "./inputs.js";

const INPUTS = { opponents: 1, hand: "AKs", show: "equity", group: 0 };
const OPPONENTS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const VIEWS = [
  ["equity", "Equity"],
  ["rank", "Rank"],
  ["group", "Group"],
  ["list", "List"],
];
const SCALES = {
  equity: { key: "equity", sign: 1, text: (equity) => number(100 * equity, 1), legend: percent },
  rank: { key: "rank", sign: -1, text: number, legend: number },
  group: { key: "group", sign: -1, text: number, legend: number },
};

const share = (key, label) => ({ key, label: `${label} %`, show: (row) => number(100 * row[key], 2) });
const SHARES = [share("equity", "Equity"), share("win", "Win"), share("tie", "Tie")];
const errorText = (error) =>
  `standard error at most ${number(Math.ceil(1e5 * error) / 1e3, 3)} percentage points`;
const exampleOf = (hand) => [`${hand[0]}s`, `${hand[1]}${hand[2] === "s" ? "s" : "h"}`];

function Grid({ hands, query, set }) {
  const rows = Object.fromEntries(hands.map((row) => [row.hand, row]));
  const { key, sign, text, legend } = SCALES[query.show] ?? SCALES.equity;
  const values = hands.map((row) => row[key]).sort((a, b) => sign * (a - b));
  const [worst, best] = [values[0], values.at(-1)];
  function cell(at) {
    const row = rows[HANDS[at]];
    return {
      level: (row[key] - worst) / (best - worst),
      text: text(row[key]),
      says: `${percent(row.equity)} equity, rank ${row.rank}, group ${row.group}`,
      lit: row.hand === query.hand,
      dim: query.group > 0 && row.group !== query.group,
    };
  }
  return html`<${HandGrid} label="Starting hands" cell=${cell} onPick=${(at) => set({ hand: HANDS[at] })} />
    <${HeatLegend} low=${`${capital(key)} ${legend(worst)}`} high=${legend(best)} />`;
}

function List({ hands, query, set }) {
  const columns = [
    { key: "rank", label: "Rank" },
    { key: "hand", label: "Hand", left: true },
    { key: "group", label: "Group" },
    ...SHARES,
  ];
  const rows = hands.filter((row) => !query.group || row.group === query.group);
  return html`<div class="study-list"><${DataTable} label="Ranked hands" sortable columns=${columns} rows=${rows}
    picked=${(row) => row.hand === query.hand} onPick=${(row) => set({ hand: row.hand })} /></div>`;
}

function Chart({ query, set }) {
  const body = { opponents: query.opponents };
  const answer = useStudy("chart", body);
  const title = `Against ${plural(answer.data?.opponents ?? query.opponents, "random hand")}`;
  return html`<${Panel} title=${title} actions=${html`<${Download} path="chart" body=${body} disabled=${answer.stale} />`}>
    <div class="row apart">
      <${Choice} label="Opponents" value=${query.opponents} onChange=${(opponents) => set({ opponents })} options=${OPPONENTS} />
      <${Choice} label="Show" value=${query.show} onChange=${(show) => set({ show })} options=${VIEWS} />
    </div>
    <${Answered} answer=${answer}>
      ${({ hands, std_error }) => html`
        <${query.show === "list" ? List : Grid} hands=${hands} query=${query} set=${set} />
        <p class="hint">All-in to the river. ${std_error ? `Sampled: ${errorText(std_error)}.` : "Exact."}</p>`}
    <//>
  <//>`;
}

function OneHand({ query, set, groups }) {
  const answer = useStudy("hand", { hand: query.hand });
  const columns = [
    { key: "opponents", label: "Against" },
    SHARES[0],
    {
      label: html`<span class="unseen">Equity as a bar</span>`,
      show: (row) => html`<${Bar} share=${row.equity} />`,
    },
    { ...share("fair_share", "Average"), title: "The equity of an average hand" },
    { key: "rank", label: "Rank" },
    ...SHARES.slice(1),
  ];
  function details({ rows, std_error }) {
    const [{ hand, combos, group }] = rows;
    const { name, advice } = groups?.[group - 1] ?? {};
    return html`
      <div class="row nowrap study-hand">
        <${Cards} cards=${exampleOf(hand)} />
        <div class="stack tight">
          <div class="row"><strong>${hand}</strong><${Badge}>${plural(combos, "combo")}<//></div>
          ${name && html`<p><b>Group ${group}, ${name}.</b> <span class="muted">${advice}</span></p>`}
        </div>
      </div>
      <${DataTable} label=${`${hand} by opponents`} columns=${columns} rows=${rows}
        picked=${(row) => row.opponents === query.opponents} onPick=${({ opponents }) => set({ opponents })} />
      <p class="hint">Exact against one. Otherwise sampled: ${errorText(std_error)}.</p>`;
  }
  return html`<${Panel} title="One hand, at every table size"><${Answered} answer=${answer}>${details}<//><//>`;
}

function Groups({ answer, query, set }) {
  const button = ({ group, name, hands, chance, advice }) => html`
    <button type="button" aria-pressed=${group === query.group} title=${`${hands}. ${advice}`}
      onClick=${() => set({ group: group === query.group ? 0 : group })}>
      <b>${group}</b><span>${capital(name)}</span><span class="muted">${percent(chance)}</span>
    </button>`;
  return html`<${Panel} title="The thirteen groups" actions=${html`<${Download} path="reference/groups" />`}>
    <${Answered} answer=${answer}>${({ rows }) => html`<div class="study-groups">${rows.map(button)}</div>`}<//>
    <p class="hint">With the chance of being dealt each. Pick one to see only its hands, and again to see all.</p>
  <//>`;
}

export function StartingHands() {
  const { query, set } = useInputs("hands", INPUTS);
  const groups = useReference("groups");
  const step = (by) =>
    OPPONENTS.includes(query.opponents + by) && (() => set({ opponents: query.opponents + by }));
  useKeys({ "-": ["One opponent fewer", step(-1)], "+": ["One opponent more", step(1)] });
  return html`<div class="columns">
    <${Chart} query=${query} set=${set} />
    <div class="stack">
      <${OneHand} query=${query} set=${set} groups=${groups.data?.rows} />
      <${Groups} answer=${groups} query=${query} set=${set} />
    </div>
  </div>`;
}
