// One list of hands against another.

import { CardField } from "../../lib/cards/cards.js";
import { HeatLegend, heat } from "../../lib/cards/grid.js";
import { number, percent } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { moveInGrid } from "../../lib/keys.js";
import { Button } from "../../lib/ui/button.js";
import { DataTable } from "../../lib/ui/data-table.js";
import { Choice, TextField } from "../../lib/ui/fields.js";
import { Figure } from "../../lib/ui/figures.js";
import { Empty, Panel } from "../../lib/ui/layout.js";
import { Answered, Notice } from "../../lib/ui/status.js";
import { Download } from "./download.js";
import { Examples, placeError, TYPING, useInputs, useStudy } from "./inputs.js";

const LISTS = { heroes: "TT+, AK, AQs, 76s", villains: "JJ+, 88, 22, AK, AJo, KQs, JTs, 72o", board: "" };
const INPUTS = { ...LISTS, hero: "QQ", villain: "AKs", layout: "grid" };
const EXAMPLES = [
  ["Premium hands", LISTS],
  ["Coin flips", { heroes: "QQ, 99, 55, 22", villains: "AK, AQ, KQ, JTs, 87s", board: "" }],
  ["Dominated aces", { heroes: "ATo+", villains: "A9o+, A5s, A2o", board: "" }],
  ["Draws on a flop", { heroes: "AhQh, JhTh, 5h3h, QsJs", villains: "AA, 99, AKo, K9s", board: "Kh9h4c" }],
];
const SHARES = [
  ["equity", "Equity"],
  ["win", "Win"],
  ["tie", "Tie"],
  ["lose", "Lose"],
];
const COLUMNS = [
  { key: "hero", label: "Hero", left: true },
  { key: "villain", label: "Villain", left: true },
  ...SHARES.map(([key, label]) => ({ key, label: `${label} %`, show: (row) => number(100 * row[key], 3) })),
];

function Matrix({ heroes, villains, rows, picked, onPick }) {
  const found = new Map(rows.map((row) => [`${row.hero} ${row.villain}`, row]));
  function cell(hero, villain) {
    const row = found.get(`${hero} ${villain}`);
    const says = `${hero} against ${villain}: ${row ? percent(row.equity) : "cannot be dealt together"}`;
    return html`<td><button type="button" style=${row && heat(row.equity)} aria-label=${says} title=${says}
      aria-pressed=${row === picked} tabindex=${row === picked ? 0 : -1} onClick=${() => row && onPick(row)}>
      ${number(row && 100 * row.equity, 1)}
    </button></td>`;
  }
  return html`
    <div class="study-matrix">
      <table aria-label="The hero's equity" onKeyDown=${(event) => moveInGrid(event, villains.length)}>
        <thead><tr><td />${villains.map((villain) => html`<th scope="col">${villain}</th>`)}</tr></thead>
        <tbody>
          ${heroes.map((hero) => html`<tr><th scope="row">${hero}</th>${villains.map((villain) => cell(hero, villain))}</tr>`)}
        </tbody>
      </table>
    </div>
    <${HeatLegend} low="0%" high="100%" />`;
}

function Results({ data, query, set }) {
  const picked =
    data.rows.find((row) => row.hero === query.hero && row.villain === query.villain) ?? data.rows[0];
  const pick = ({ hero, villain }) => set({ hero, villain });
  const clashes = data.heroes.length * data.villains.length - data.rows.length;
  return html`
    ${data.notes.map((note) => html`<${Notice} kind="warning">${note}<//>`)}
    <h3>${picked.hero} against ${picked.villain}</h3>
    <div class="figures">${SHARES.map(([key, label]) => html`<${Figure} label=${label} value=${percent(picked[key], 2)} />`)}</div>
    ${
      query.layout === "list"
        ? html`<${DataTable} label="Matchups" sortable columns=${COLUMNS} rows=${data.rows} picked=${(row) => row === picked} onPick=${pick} />`
        : html`<${Matrix} ...${data} picked=${picked} onPick=${pick} />`
    }
    <p class="hint">
      Exact, ${data.board.length ? `on ${data.board.join(" ")}` : "before the flop"}. The equity is the hero's, on the left.
      ${clashes > 0 && ` Left out because they use a card twice: ${number(clashes)}.`}
    </p>`;
}

export function Matchups() {
  const { query, set, field } = useInputs("matchups", INPUTS);
  const body = query.heroes.trim() &&
    query.villains.trim() && { heroes: query.heroes, villains: query.villains, board: query.board };
  const answer = useStudy("matchups", body, TYPING);
  const error = placeError(answer.error, ["heroes", "villains", "board"]);
  const actions = html`
    <${Choice} label="Layout" options=${[["grid", "Grid"], ["list", "List"]]} ...${field("layout")} />
    <${Download} path="matchups" body=${body} disabled=${!body || answer.stale} />`;
  return html`<div class="columns side-left">
    <${Panel} title="The two lists" class="study-inputs">
      <${TextField} label="Heroes" error=${error.for("heroes")} ...${field("heroes")} />
      <${TextField} label="Villains" error=${error.for("villains")} ...${field("villains")}
        hint="Written like a range: QQ+, AK, Th9h. Up to 3,000 matchups, or 1,000 on a board." />
      <${CardField} label="Board" most=${5} placeholder="None" error=${error.for("board")} ...${field("board")} />
      <${Examples} examples=${EXAMPLES} set=${set} />
    <//>
    <${Panel} title="Who is ahead" actions=${actions}>
      ${
        !body &&
        html`<${Empty} title="Name the hands on both sides">
        <${Button} kind="primary" onClick=${() => set(LISTS)}>Show an example<//>
      <//>`
      }
      <${Answered} answer=${{ ...answer, error: error.general }}>
        ${(data) => html`<${Results} data=${data} query=${query} set=${set} />`}
      <//>
    <//>
  </div>`;
}
