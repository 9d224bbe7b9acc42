// One stored hand in the replayer, with its HUD and notes.

import { api, useAnswer } from "../../../lib/api.js";
import { amount } from "../../../lib/format.js";
import { html } from "../../../lib/html.js";
import { address } from "../../../lib/route.js";
import { Replayer } from "../../../lib/table/replayer.js";
import { CopyButton } from "../../../lib/ui/copy-button.js";
import { Dialog } from "../../../lib/ui/dialogs.js";
import { Toggle } from "../../../lib/ui/fields.js";
import { Answered } from "../../../lib/ui/status.js";
import { useState } from "../../../vendor/preact-hooks.js";
import { read } from "../view.js";
import { HUD_KEY, HudLine, PlayerCard } from "./hud.js";
import { NoteEditor } from "./notes.js";

function Stored({ view, stored, onlyEarlier, setOnlyEarlier }) {
  const { replay, hud, text, portable, masked } = stored;
  const [seat, setSeat] = useState(null);
  const start = Math.max(
    replay.moments.findIndex(({ street }) => street === view.query.from),
    0,
  );
  const figures = (player) =>
    html`<${HudLine} row=${hud.rows[player]} statistics=${view.contents.statistics} />`;
  const stakes = `${replay.structure} ${amount(replay.small_blind)}/${amount(replay.big_blind)} ${replay.currency}`;
  return html`
    <div class="row apart">
      <p class="muted">${[`${replay.site} ${replay.id}`, stakes, replay.time].filter(Boolean).join(" · ")}</p>
      <div class="row tight">
        <${CopyButton} small text=${() => text}>Copy as text<//>
        ${masked && html`<${CopyButton} small text=${() => masked}>Copy without names<//>`}
        ${portable && html`<a class="button small" href=${address("advisor", { hand: portable })}>Open in the Advisor</a>`}
      </div>
    </div>
    <${Replayer} replay=${replay} start=${start} hud=${figures} onSeat=${setSeat}>
      <div>
        <${Toggle} label="HUD as known at this hand" value=${onlyEarlier} onChange=${setOnlyEarlier} />
        <p class="hint">${HUD_KEY}. A name opens its notes.</p>
      </div>
      <${NoteEditor} view=${view} subject=${{ hand: hud.number }} />
    <//>
    ${hud.rows[seat] && html`<${PlayerCard} view=${view} row=${hud.rows[seat]} site=${hud.site} onClose=${() => setSeat(null)} />`}
  `;
}

export function HandDialog({ view }) {
  const { sample, hand } = view.query;
  const [onlyEarlier, setOnlyEarlier] = useState(false);
  const player = view.query.player || (view.contents.hero ? null : view.contents.players[0]);
  const inputs = { sample, player, number: hand, only_earlier: onlyEarlier };
  const ask = (signal) => read(api.get("/api/tracker/hand", inputs, signal));
  const answer = useAnswer(ask, [inputs, view.revision]);
  return html`<${Dialog} wide title="Replay" onClose=${() => view.set({ hand: -1, from: "" })}>
    <${Answered} answer=${answer}>
      ${(stored) => html`<${Stored} key=${stored.hud.number} ...${{ view, stored, onlyEarlier, setOnlyEarlier }} />`}
    <//>
  <//>`;
}
