// The 13x13 grid of starting hands: AA top left, suited hands above the diagonal.

import { useRef, useState } from "../../vendor/preact-hooks.js";
import { percent } from "../format.js";
import { classes, html } from "../html.js";
import { moveInGrid } from "../keys.js";
import { RANKS } from "./cards.js";

export const HANDS = [...RANKS].flatMap((row, r) =>
  [...RANKS].map((column, c) => (r === c ? row + row : r < c ? `${row}${column}s` : `${column}${row}o`)),
);

// Dark blue to yellow: lightness alone carries the order, so it reads without colour vision.
const SCALE = [
  [0, 34, 78],
  [67, 78, 108],
  [125, 124, 120],
  [188, 174, 108],
  [254, 232, 56],
];

/** The style of a level from 0 to 1. */
export function heat(level) {
  const place = Math.min(Math.max(level, 0), 1) * (SCALE.length - 1);
  const low = Math.min(Math.floor(place), SCALE.length - 2);
  const mixed = SCALE[low].map((from, at) => Math.round(from + (SCALE[low + 1][at] - from) * (place - low)));
  return { background: `rgb(${mixed})`, color: level > 0.5 ? "#000" : "#fff" };
}

/** A cell for a weight from 0 to 1. */
export const weightCell = (weight) => ({
  fill: weight,
  text: weight > 0 && weight < 0.9995 ? percent(Math.min(Math.max(weight, 0.01), 0.99), 0).slice(0, -1) : "",
  says: percent(weight, 0),
});

/**
 * `cell(index)` gives {fill, level, style, text, says, lit, dim, mark}: a share to fill, or a heat level, or a style;
 * the figure to print; what a screen reader and the tooltip say; emphasis; and a mark in the corner.
 * `onPick(index)` is for clicks. `onPaint(index, isFirst)` is for drags, by mouse, touch or space, and `onPaintEnd` ends one.
 */
export function HandGrid({ label, cell, onPick, onPaint, onPaintEnd, onHover }) {
  const [focus, setFocus] = useState(0);
  const painted = useRef(null);
  const under = (event) => {
    const button = document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-cell]");
    return button && event.currentTarget.contains(button) ? +button.dataset.cell : null;
  };
  function paint(at, isFirst) {
    painted.current = at;
    onPaint(at, isFirst);
  }
  function end() {
    if (painted.current === null) return;
    painted.current = null;
    onPaintEnd?.();
  }
  const painting = onPaint && {
    onPointerDown(event) {
      if (event.button || under(event) === null) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      paint(under(event), true);
    },
    onPointerMove(event) {
      const at = painted.current === null ? null : under(event);
      if (at !== null && at !== painted.current) paint(at, false);
    },
    onPointerUp: end,
    onPointerCancel: end,
  };
  function click(event, at) {
    if (!onPaint) return onPick?.(at);
    // A click with no pointer behind it is the keyboard's.
    if (event.detail !== 0) return;
    paint(at, true);
    end();
  }
  function focusOn(at) {
    setFocus(at);
    onHover?.(at);
  }
  return html`<div class="grid-box">
    <div class=${classes("hand-grid", onPaint && "paintable", (onPaint || onPick) && "active")} role="group" aria-label=${label}
      onKeyDown=${(event) => moveInGrid(event, 13)} onPointerLeave=${() => onHover?.(null)} ...${painting}>
      ${HANDS.map((hand, at) => {
        const { fill, level, style, text, says = text, lit, dim, mark } = cell(at) ?? {};
        const name = says ? `${hand}: ${says}` : hand;
        return html`<button type="button" data-cell=${at} data-hand=${hand} aria-label=${name} title=${name} tabindex=${at === focus ? 0 : -1}
          class=${classes(at % 14 === 0 && "pair", lit && "lit", dim && "dim", mark && "mark", fill > 0 && "held")}
          style=${{ "--fill": `${100 * (fill ?? 0)}%`, ...(level == null ? null : heat(level)), ...style }}
          onFocus=${() => focusOn(at)} onPointerEnter=${() => onHover?.(at)} onClick=${(event) => click(event, at)}>
          <span>${hand}</span>${text && html`<small>${text}</small>`}
        </button>`;
      })}
    </div>
  </div>`;
}

export const HeatLegend = ({ low, high }) =>
  html`<div class="heat-legend muted">${low}<span aria-hidden="true" />${high}</div>`;
