// A player's finished rounds, each with its settlement and proof.

import { useAnswer } from "../../../lib/api.js";
import { Cards } from "../../../lib/cards/cards.js";
import { capital, number, signed, tone } from "../../../lib/format.js";
import { html } from "../../../lib/html.js";
import { Button } from "../../../lib/ui/button.js";
import { DataTable } from "../../../lib/ui/data-table.js";
import { Empty } from "../../../lib/ui/layout.js";
import { Answered } from "../../../lib/ui/status.js";
import { useState } from "../../../vendor/preact-hooks.js";
import { outcomeOf } from "../labels.js";
import { Proof } from "./proof.js";
import { Bead, Settlement, verdict } from "./results.js";

const PAGE = 15;

const cards = (label, key) => ({
  label,
  left: true,
  show: (round) => html`<${Cards} cards=${round[key]} size="small" />`,
});
const COLUMNS = [
  {
    label: "Round",
    left: true,
    show: (round) => html`<${Bead} outcome=${outcomeOf(round)} /> ${round.round}`,
  },
  { label: "Net", show: (round) => html`<b class=${tone(round.net)}>${signed(round.net)}</b>` },
  { label: "Staked", show: (round) => number(round.staked) },
  cards("Player", "player_cards"),
  cards("Dealer", "dealer_cards"),
  cards("Board", "board"),
];

const Holding = ({ who, hand }) =>
  hand &&
  html`<dt>${who}</dt><dd><${Cards} cards=${hand.best_five} size="small" /> ${capital(hand.description)}</dd>`;

const Detail = ({ round }) => html`
  <section class="stack casino-detail" aria-label=${`Round ${round.round}`}>
    <h2>Round ${round.round} at ${round.table} <small class="muted">${new Date(round.ended).toLocaleString()}</small></h2>
    <dl class="facts">
      <${Holding} who="Player" hand=${round.player_hand} />
      <${Holding} who="Dealer" hand=${round.dealer_hand} />
    </dl>
    <p>${verdict(round, round)}</p>
    <${Settlement} seat=${round} />
    <${Proof} key=${round.round} round=${round} />
  </section>
`;

export function History({ live }) {
  const [pages, setPages] = useState([]); // the round that each page after the first comes before
  const [picked, setPicked] = useState(null);
  const answer = useAnswer(
    () => live.ask("history", { before: pages.at(-1) }),
    [pages, live.table.recent[0]],
  );
  function show(rounds) {
    if (!rounds.length && !pages.length) {
      return html`<${Empty} title="No rounds yet" text="Every round that you play is kept here, with the proof of its deck." />`;
    }
    const shown = picked ?? rounds[0];
    return html`<div class="columns">
      <div class="stack">
        <${DataTable} label="Your rounds" columns=${COLUMNS} rows=${rounds} empty="There are no older rounds."
          onPick=${setPicked} picked=${(round) => round.round === shown.round} />
        <div class="row tight">
          <${Button} small disabled=${!pages.length} onClick=${() => setPages(pages.slice(0, -1))}>Newer<//>
          <${Button} small disabled=${rounds.length < PAGE} onClick=${() => setPages([...pages, rounds.at(-1).round])}>Older<//>
        </div>
      </div>
      ${shown && html`<${Detail} round=${shown} />`}
    </div>`;
  }
  return html`<${Answered} answer=${answer}>${show}<//>
    <p class="hint">Round ${live.table.round} is bound to the hash <span class="mono">${live.table.hash}</span></p>`;
}
