// The button that all pages use.

import { classes, html } from "../html.js";

/** `kind` is "primary", "quiet" or "danger"; `hint` names its key. */
export const Button = ({ kind, small, hint, class: extra, children, ...rest }) => html`
  <button type="button" class=${classes("button", kind, small && "small", extra)} aria-keyshortcuts=${hint} ...${rest}>
    ${children}${hint && html`<kbd aria-hidden="true">${hint}</kbd>`}
  </button>
`;
