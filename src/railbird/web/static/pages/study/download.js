// The menu that saves what a panel shows.

import { download, useAction } from "../../lib/api.js";
import { html } from "../../lib/html.js";
import { Button } from "../../lib/ui/button.js";
import { ErrorText } from "../../lib/ui/status.js";
import { useEffect, useRef, useState } from "../../vendor/preact-hooks.js";

const TABLES = [
  ["csv", "Table, CSV"],
  ["xlsx", "Table, Excel"],
  ["parquet", "Table, Parquet"],
];
const PICTURES = [
  ["png", "Picture, PNG"],
  ["svg", "Picture, SVG"],
];

/** Saves `/api/study/PATH/ENDING`, asked with `body` if there is one. */
export function Download({ path, body, disabled, tableOnly }) {
  const [open, setOpen] = useState(false);
  const box = useRef(null);
  const saving = useAction();
  useEffect(() => {
    if (!open) return;
    const closeIfOutside = (event) => box.current.contains(event.target) || setOpen(false);
    const events = ["pointerdown", "focusin"];
    for (const name of events) addEventListener(name, closeIfOutside);
    return () => {
      for (const name of events) removeEventListener(name, closeIfOutside);
    };
  }, [open]);
  function close() {
    setOpen(false);
    box.current?.querySelector("button").focus();
  }
  const save = (ending) => saving.run(() => download(`/api/study/${path}/${ending}`, body).then(close));
  return html`<div class="study-download" ref=${box} onKeyDown=${(event) => event.key === "Escape" && close()}>
    <${Button} small disabled=${disabled} aria-expanded=${open} onClick=${() => setOpen(!open)}>
      Download ${saving.busy ? html`<span class="spinner" />` : html`<span aria-hidden="true">▾</span>`}
    <//>
    ${
      open &&
      html`<div class="menu">
      ${(tableOnly ? TABLES : [...TABLES, ...PICTURES]).map(
        ([ending, label]) =>
          html`<button type="button" onClick=${() => saving.busy || save(ending)}>${label}</button>`,
      )}
      <${ErrorText} error=${saving.error} />
    </div>`
    }
  </div>`;
}
