// What a page says about its own work: loading, progress, notices and errors.

import { capital, percent } from "../format.js";
import { classes, html } from "../html.js";
import { Button } from "./button.js";

export const Badge = ({ kind, children, ...rest }) =>
  html`<span class=${classes("badge", kind)} ...${rest}>${children}</span>`;

export const ErrorText = ({ error }) =>
  error ? html`<p class="error" role="alert">${capital(error.message ?? error)}</p>` : null;

export const Notice = ({ kind, children }) =>
  html`<div class=${classes("notice", kind)} role="status">${children}</div>`;

export const Loading = ({ text = "Loading…" }) =>
  html`<p class="loading" role="status"><span class="spinner" />${text}</p>`;

/** What `useAnswer` gave: its error, a spinner at first, then `children(data)`, dimmed while stale. */
export const Answered = ({ answer, children }) => html`
  <${ErrorText} error=${answer.error} />
  ${
    answer.data
      ? html`<div class=${classes("stack", answer.stale && "stale")} aria-busy=${answer.loading}>${children(answer.data)}</div>`
      : answer.loading && html`<${Loading} />`
  }
`;

/** The progress, Cancel button and error of what `useJob` gave. */
export const JobProgress = ({ work, label }) => html`
  ${
    work.running &&
    html`<div class="row nowrap">
    <span class="spinner" /><span>${label}</span>
    <progress aria-label=${label} max="1" value=${work.job?.state === "running" ? work.job.progress : 0} />
    <span class="muted">${percent(work.job?.state === "running" ? work.job.progress : 0, 0)}</span>
    <${Button} small disabled=${work.job?.state !== "running"} onClick=${work.cancel}>Cancel<//>
  </div>`
  }
  <${ErrorText} error=${work.error} />
`;
