// The containers that a page is made of.

import { classes, html } from "../html.js";

export const Page = ({ title, about, actions, children }) => html`
  <div class="page-head">
    <div><h1>${title}</h1>${about && html`<p class="muted">${about}</p>`}</div>
    ${actions && html`<div class="row">${actions}</div>`}
  </div>
  <div class="stack">${children}</div>
`;

/** `stale` dims what is out of date. */
export const Panel = ({ title, actions, stale, class: extra, children }) => html`
  <section class=${classes("panel", extra)} aria-label=${typeof title === "string" ? title : null}>
    ${(title || actions) && html`<header><h2>${title}</h2>${actions && html`<div class="row tight">${actions}</div>`}</header>`}
    <div class=${classes("stack", "body", stale && "stale")}>${children}</div>
  </section>
`;

export const Empty = ({ title, text, children }) => html`
  <div class="empty"><h2>${title}</h2>${text && html`<p class="muted">${text}</p>`}<div class="row">${children}</div></div>
`;
