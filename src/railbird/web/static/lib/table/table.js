// A poker table, seen from one seat.

import { Cards, Pile } from "../cards/cards.js";
import { amount } from "../format.js";
import { classes, html } from "../html.js";

// The seats on the hero's left, from the bottom up, by how many there are on a side. Each is [x, y] as shares of the
// way to the rim, then the same for its bet. A tall table has two columns, with a gap between rows for the board.
const WIDE = [
  [],
  [[1, -0.3, 0.66, -0.2]],
  [
    [0.94, 0.52, 0.6, 0.4],
    [0.94, -0.56, 0.6, -0.34],
  ],
  [
    [0.66, 0.92, 0.44, 0.44],
    [1.03, -0.02, 0.68, 0.1],
    [0.66, -0.94, 0.5, -0.42],
  ],
  [
    [0.5, 1, 0.4, 0.48],
    [1.02, 0.44, 0.68, 0.26],
    [1.02, -0.46, 0.68, -0.2],
    [0.5, -1, 0.44, -0.47],
  ],
];
const TALL = [[], [-0.5], [0.46, -0.52], [0.58, -0.3, -0.92], [0.93, 0.3, -0.33, -0.96]];
const TALL_BETS = [[], [-0.42], [0.4, -0.42], [0.42, -0.3, -0.58], [0.53, 0.29, -0.3, -0.54]];

/** Where seat `at` of `count` is, clockwise from the bottom, on a wide table and on a tall one. */
function place(at, count) {
  const perSide = Math.floor((count - 1) / 2);
  const row = Math.min(at, count - at) - 1;
  let [x, y, betX, betY, tallX, tallY, tallBetY] = at
    ? [0, -1, 0, -0.5, 0, -1, -0.56]
    : [0, 1, 0, 0.48, 0, 1, 0.54];
  if (at && row < perSide) {
    [x, y, betX, betY] = WIDE[perSide][row];
    [tallX, tallY, tallBetY] = [1, TALL[perSide][row], TALL_BETS[perSide][row]];
  }
  const side = at < count / 2 ? -1 : 1;
  return {
    seat: { "--x": side * x, "--y": y, "--tall-x": side * tallX, "--tall-y": tallY },
    bet: { "--x": side * betX, "--y": betY, "--tall-x": side * tallX * 0.5, "--tall-y": tallBetY },
  };
}

/**
 * `seats` go clockwise, each {name, position, stack, bet, cards, folded, active, button, won, says, extra}:
 * `cards` holds null for a face-down card, `says` is the last action, and `extra` goes under the name, as a HUD does.
 * The seat numbered `hero` is at the bottom. `pots` are the main pot and side pots, and `show` words an amount.
 */
export function PokerTable({
  seats,
  hero = 0,
  board = [],
  pots = [],
  best,
  unit = 1,
  show = amount,
  onSeat,
  children,
}) {
  const count = seats.length;
  return html`<div class="table-box">
    <div class=${classes("poker-table", count > 6 && "crowded")} role="group" aria-label="Table">
      <div class="felt" />
      <div class="middle">
        <div class="pots">
          ${pots.map((pot, at) => pot > 0 && html`<${Pile} value=${pot} unit=${unit} text=${`${at ? "Side" : "Pot"} ${show(pot)}`} />`)}
        </div>
        <${Cards} cards=${board} places=${5} best=${best} />
        ${children}
      </div>
      ${seats.map((seat, at) => {
        const styles = place((at - hero + count) % count, count);
        return html`
          ${seat.bet > 0 && html`<div class="wager" style=${styles.bet}><${Pile} value=${seat.bet} unit=${unit} text=${show(seat.bet)} /></div>`}
          <div class=${classes("seat", seat.folded && "folded", seat.active && "active", seat.won && "won", at === hero && "hero")} style=${styles.seat}>
            <${Cards} cards=${seat.cards} best=${seat.won ? best : null} />
            <${onSeat ? "button" : "div"} class="plate" onClick=${onSeat && (() => onSeat(at))}>
              <span class="who" title=${seat.name}>${seat.name}</span>
              <span class="chips-left">
                ${seat.position && seat.position !== seat.name && html`<small>${seat.position}</small>`}
                ${seat.stack === 0 && !seat.folded ? "All-in" : show(seat.stack)}
              </span>
              ${seat.button && html`<span class="dealer" role="img" aria-label="the button">D</span>`}
            <//>
            ${seat.says && html`<span class="says">${seat.says}</span>`}
            ${seat.extra && html`<div class="extra">${seat.extra}</div>`}
          </div>
        `;
      })}
    </div>
  </div>`;
}
