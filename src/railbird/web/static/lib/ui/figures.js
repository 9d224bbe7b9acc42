import { html } from "../html.js";

/** A headline figure. */
export const Figure = ({ label, value, note, class: extra }) => html`
  <div class="figure"><span class="muted">${label}</span><strong class=${extra}>${value}</strong>${note && html`<small class="muted">${note}</small>`}</div>
`;

/** A share from 0 to 1, drawn beside its number. */
export const Bar = ({ share, colour }) => html`
  <span class="bar" aria-hidden="true"><span style=${{ width: `${100 * Math.min(Math.max(share, 0), 1)}%`, background: colour }} /></span>
`;
