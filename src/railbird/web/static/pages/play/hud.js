// Everybody's statistics in this game: a line under each name, and a table.

import { number, percent, plural } from "../../lib/format.js";
import { classes, html } from "../../lib/html.js";
import { address } from "../../lib/route.js";
import { DataTable } from "../../lib/ui/data-table.js";
import { Panel } from "../../lib/ui/layout.js";

const BESIDE_NAMES = ["vpip", "pfr", "three_bet"];
const look = (rate) => classes(rate.thin && "thin-rate");

export function HudLine({ game, name }) {
  const shown = game.statistics.filter((statistic) => BESIDE_NAMES.includes(statistic.name));
  const figure = (statistic) => {
    const rate = game.hud[name][statistic.name];
    const title = `${statistic.label}: ${rate.count} of ${rate.chances} in this game`;
    return html`<span class=${look(rate)} title=${title}>${rate.value === null ? "–" : number(100 * rate.value)}</span>`;
  };
  return html`<span class="hud-line">${shown.map(figure)}<small title="Hands in this game">(${number(game.hands)})</small></span>`;
}

export function HudPanel({ game }) {
  const cell = (rate) => html`<span class=${look(rate)}>
    ${percent(rate.value, 0)} <small class="muted">${rate.count}/${rate.chances}</small>
  </span>`;
  const columns = [
    { label: "Player", left: true, show: (name) => name },
    ...game.statistics.map(({ name, label, definition }) => ({
      label,
      title: definition,
      show: (player) => cell(game.hud[player][name]),
    })),
  ];
  return html`<${Panel} title=${`Statistics of this game: ${plural(game.hands, "hand")}`}>
    <${DataTable} label="Statistics" columns=${columns} rows=${game.names} />
    <p class="hint">
      Only this game's hands count, even for a clone: the real player's figures are in the${" "}
      <a href=${address("tracker", { tab: "opponents" })}>Tracker</a>. Under each name at the table: VPIP / PFR / 3-bet
      (hands). A figure from fewer than ${game.few_chances} chances is dimmed and in italics.
    </p>
  <//>`;
}
