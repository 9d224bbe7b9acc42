// A formula in words, and again with the server's numbers put in. Nothing is worked out here.

import { amount, number, tone } from "../../lib/format.js";
import { classes, html } from "../../lib/html.js";
import { Badge } from "../../lib/ui/status.js";

const TERM = /\{(.+?)\}/g;

export const shareText = (share) => `${number(100 * share, 2, { least: 0 })}%`;
export const amountText = (value) => (value < 0 ? `(${amount(value)})` : amount(value));

/** In `template`, each `{name}` is a key of `terms`. */
export const Formula = ({ template, terms, result }) => html`
  <div class="study-formula">
    <span class="muted">${template.replace(TERM, "$1")}</span>
    <span class="filled">${template.replace(TERM, (_, name) => terms[name])} = <b>${result}</b></span>
  </div>
`;

/** One option: its name, how its EV comes about, and that EV. */
export const Option = ({ name, ev, best, children }) => html`
  <div class=${classes("study-option", best && "best")} role="group" aria-label=${name}>
    <h3>${name} ${best && html`<${Badge} kind="good">Best<//>`}</h3>
    <div class="stack tight">${children}</div>
    ${ev != null && html`<strong class=${tone(ev)}>${amount(ev, true)}</strong>`}
  </div>
`;
