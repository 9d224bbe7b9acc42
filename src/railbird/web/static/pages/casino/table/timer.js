// The ring that counts a phase down. The server keeps the real time; this only draws it.

import { classes, html } from "../../../lib/html.js";
import { useEffect, useState } from "../../../vendor/preact-hooks.js";

const HURRY_SECONDS = 3;

export function Timer({ clock, total, paused, onHurry }) {
  const [, redraw] = useState(0);
  useEffect(() => {
    const interval = setInterval(() => redraw(performance.now()), 100);
    return () => clearInterval(interval);
  }, []);
  const left = Math.max(clock.left - (paused ? 0 : (performance.now() - clock.at) / 1000), 0);
  const seconds = Math.ceil(left);
  const hurry = seconds <= HURRY_SECONDS;
  useEffect(() => void (hurry && seconds > 0 && onHurry?.()), [seconds]);
  return html`<span class=${classes("casino-timer", hurry && "hurry")} role="timer"
    aria-label=${`${seconds} seconds left`} style=${{ "--left": `${(100 * left) / total}%` }}><b>${seconds}</b></span>`;
}
