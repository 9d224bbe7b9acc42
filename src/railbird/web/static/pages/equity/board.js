// The board and the dead cards.

import { CardField } from "../../lib/cards/cards.js";
import { html } from "../../lib/html.js";
import { Button } from "../../lib/ui/button.js";
import { Panel } from "../../lib/ui/layout.js";
import { fieldOf } from "./players.js";

const MOST_DEAD = 43;

export const nextStreet = (board) => (board.length < 3 ? "flop" : board.length === 3 ? "turn" : "river");

export function BoardPanel({ inputs, error, onDeal }) {
  const used = inputs.seenBy(null);
  return html`<${Panel} class="board-panel">
    <div class="board-field">
      <${CardField} label="Board" value=${inputs.boardText} onChange=${inputs.setBoard} most=${5} used=${used}
        placeholder="As Kd 7h" error=${fieldOf(error) === "board" && error} />
      <div class="row tight nowrap dealing">
        <${Button} disabled=${!onDeal} title="At random (D)" onClick=${onDeal || null}>Deal ${nextStreet(inputs.board)}<//>
        <${Button} aria-label="Clear the board" disabled=${!inputs.boardText} onClick=${() => inputs.setBoard("")}>Clear<//>
      </div>
    </div>
    <div class="dead-field">
      <${CardField} label="Dead cards" value=${inputs.deadText} onChange=${inputs.setDead} most=${MOST_DEAD} places=${1}
        used=${used} placeholder="Folded or shown" error=${fieldOf(error) === "dead cards" && error} />
    </div>
  <//>`;
}
