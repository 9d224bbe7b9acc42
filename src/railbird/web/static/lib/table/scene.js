// A hand in progress, as web/views/scenes.py gives it.

import { useLayoutEffect, useRef } from "../../vendor/preact-hooks.js";
import { Cards } from "../cards/cards.js";
import { capital } from "../format.js";
import { classes, html } from "../html.js";
import { inWords, seatsAfter, UNSAID } from "./moments.js";
import { PokerTable } from "./table.js";

/** The table after moment `at`, by default the last. `extra(seat)` goes under a name, and `board` replaces its own. */
export function SceneTable({ scene, at = scene.moments.length - 1, board, extra, onSeat, children }) {
  const past = scene.moments.slice(0, at + 1);
  const [now, next] = [past.at(-1), scene.moments[at + 1]];
  const actor = next
    ? !UNSAID.includes(next.event) && next.event !== "win" && next.player
    : scene.turn?.player;
  const isOpen = (index) => index === scene.hero || now.shown.includes(index);
  const seats = seatsAfter(past, scene.seats, isOpen).map((seat, index) => ({
    ...seat,
    ...(index === actor && { active: true, says: null }),
    extra: extra?.(scene.seats[index], index),
  }));
  return html`<${PokerTable} seats=${seats} hero=${scene.hero} board=${board ?? now.boards[0]} pots=${now.pots}
    best=${now.best.length ? now.best : null} unit=${scene.big_blind} onSeat=${onSeat}>${children}<//>`;
}

function LogLine({ moment, seats }) {
  if (moment.event === "deal") {
    return html`<li class="street"><b>${capital(moment.street)}</b><${Cards} cards=${moment.boards[0]} size="small" /></li>`;
  }
  const { name, position, cards } = seats[moment.player];
  return html`<li class=${classes(moment.event === "win" && "winner")}>
    <small>${position}</small>
    <span>
      ${name} ${inWords(moment)}
      ${moment.event === "show" && html` <${Cards} cards=${cards} size="small" /> ${moment.holds[moment.player]}`}
    </span>
  </li>`;
}

export function SceneLog({ scene, at = scene.moments.length - 1 }) {
  const box = useRef(null);
  useLayoutEffect(() => {
    box.current.scrollTop = box.current.scrollHeight;
  }, [scene, at]);
  return html`<div class="scene-log" role="log" aria-label="Action" tabindex="0" ref=${box}>
    <ol>${scene.moments.slice(0, at + 1).map((moment) => html`<${LogLine} moment=${moment} seats=${scene.seats} />`)}</ol>
  </div>`;
}
