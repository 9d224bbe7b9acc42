// An error under a field, with the part of the text that could not be read underlined.

import { useEffect, useState } from "../../vendor/preact-hooks.js";
import { capital } from "../format.js";
import { html } from "../html.js";

const CONTEXT = 24;
const TYPING_PAUSE = 500;

/** An error once it has stood for a moment, since half a hand is no mistake while it is being typed. */
export function useDelayedError(error) {
  const [delayed, setDelayed] = useState(null);
  useEffect(() => {
    const timer = setTimeout(() => setDelayed(error), TYPING_PAUSE);
    return () => clearTimeout(timer);
  }, [error]);
  return error === delayed ? error : undefined;
}

function Excerpt({ text, offset, length }) {
  const characters = [...text]; // the server counts code points
  const [start, end] = [Math.max(offset - CONTEXT, 0), offset + Math.min(length, 2 * CONTEXT)];
  const part = (from, to) => characters.slice(from, to).join("");
  const before = (start ? "…" : "") + part(start, offset);
  const after = part(end, end + CONTEXT) + (characters.length > end + CONTEXT ? "…" : "");
  return html`<code>${before}<mark>${part(offset, end)}</mark>${after}</code>`;
}

/** `error.text` is the text that its `offset` points into. */
export function Mistake({ error }) {
  if (!error) return null;
  return html`<p class="error range-mistake" role="alert">
    ${error.offset !== undefined && error.text && html`<${Excerpt} ...${error} />`}${capital(error.message)}
  </p>`;
}
