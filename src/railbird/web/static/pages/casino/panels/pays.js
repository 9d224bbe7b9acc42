// The pay tables, the rules in force and what each bet costs.

import { api, useAnswer } from "../../../lib/api.js";
import { percent } from "../../../lib/format.js";
import { html } from "../../../lib/html.js";
import { Button } from "../../../lib/ui/button.js";
import { DataTable } from "../../../lib/ui/data-table.js";
import { Figure } from "../../../lib/ui/figures.js";
import { Panel } from "../../../lib/ui/layout.js";
import { ErrorText } from "../../../lib/ui/status.js";
import { useEffect } from "../../../vendor/preact-hooks.js";
import { BETS, lineName } from "../labels.js";

const ABOUT = {
  ante: "Your best five of all seven cards.",
  aa: "Your two cards and the flop.",
  razz: "Your two cards and the flop: five different ranks, the ace low.",
};

const COLUMNS = [
  {
    label: "Hand",
    left: true,
    show: ({ line, hit }) => html`${lineName(line)}${hit && html` <b>◂ now</b>`}`,
  },
  { label: "Pays", show: ({ odds }) => (odds < 0 ? "loses" : `${odds}:1`) },
];

function PayTable({ bet, table }) {
  const now = bet === "ante" ? table.player_hand?.category : table[`${bet}_line`];
  const rows = Object.entries(table.rules[bet]).map(([line, odds]) => ({ line, odds, hit: line === now }));
  const forfeited = bet === "ante" || table.rules.options[`fold_forfeits_${bet}`];
  return html`<${Panel} title=${`${BETS[bet]} pays`} class="casino-pays">
    <p class="hint">${ABOUT[bet]} <b>${forfeited ? "A fold loses this bet." : "This bet stands after a fold."}</b></p>
    <${DataTable} label=${`${BETS[bet]} pay table`} columns=${COLUMNS} rows=${rows} picked=${(row) => row.hit} />
  <//>`;
}

function Edges({ edge }) {
  const blind = edge.games.find((game) => game.strategy === "blind");
  const side = (bet) => html`<${Figure} label=${BETS[bet]} value=${percent(edge.side_bets[bet].added_loss, 2)}
    note="of a side bet as large as the Ante" />`;
  return html`<div class="figures">
    <${Figure} label="Ante, best play" value=${percent(edge.house_edge, 2)} note=${`of the Ante, calling ${percent(edge.call_rate, 0)} of hands`} />
    <${Figure} label="Call Blind" value=${percent(blind.house_edge, 2)} note="of the Ante" />
    ${side("aa")}${side("razz")}
  </div>
  <p class="hint">Exact, over every deal under the rules in force: what the house keeps on average.</p>`;
}

function HouseEdge({ table, compiling }) {
  const ask = (signal) => api.get("/api/casino/edge", { table: table.table }, signal);
  const answer = useAnswer(!compiling && ask, [table.rules]);
  const solve = answer.data;
  useEffect(() => {
    const timer = solve?.state === "running" && setTimeout(answer.reload, 700);
    return () => clearTimeout(timer);
  }, [solve]);
  const stopped =
    ["failed", "cancelled"].includes(solve?.state) && (solve.error ?? "The solve was cancelled.");
  const error = answer.error ?? stopped;
  let content = html`<p class="muted">Solving every deal…</p>
    <div class="row"><progress aria-label="Solving" max="1" value=${solve?.progress ?? 0} /></div>`;
  if (error)
    content = html`<${ErrorText} error=${error} /><div><${Button} onClick=${answer.reload}>Try again<//></div>`;
  if (solve?.state === "done") content = html`<${Edges} edge=${solve.result} />`;
  return html`<${Panel} title="House edge">${content}<//>`;
}

export const Pays = ({ table, compiling }) => html`
  <div class="casino-below">
    ${["ante", "aa", "razz"].map((bet) => html`<${PayTable} bet=${bet} table=${table} />`)}
    <${HouseEdge} table=${table} compiling=${compiling} />
  </div>
`;
