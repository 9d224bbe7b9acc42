// Modal dialogs.

import { useLayoutEffect, useRef, useState } from "../../vendor/preact-hooks.js";
import { classes, html } from "../html.js";
import { Button } from "./button.js";
import { TextField } from "./fields.js";

/** Open for as long as it is drawn. */
export function Dialog({ title, onClose, wide, children }) {
  const dialog = useRef(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current.showModal();
    dialog.current.querySelector(".body :is(input, textarea)")?.focus();
    return () => setTimeout(() => opener?.focus?.());
  }, []);
  return html`<dialog ref=${dialog} class=${classes("panel", wide && "wide")} aria-label=${title} onClose=${onClose}>
    <header><h2>${title}</h2><${Button} kind="quiet" aria-label="Close" onClick=${onClose}>✕<//></header>
    <div class="stack body">${children}</div>
  </dialog>`;
}

/** Asks for a name, and stays open with the error if `onName` rejects. */
export function NameDialog({ title, name: first = "", onName, onClose }) {
  const [name, setName] = useState(first);
  const [error, setError] = useState(null);
  function submit(event) {
    event.preventDefault();
    onName(name.trim()).then(onClose, setError);
  }
  return html`<${Dialog} title=${title} onClose=${onClose}>
    <form class="stack" onSubmit=${submit}>
      <${TextField} label="Name" value=${name} onChange=${setName} error=${error} maxlength="200" />
      <div class="row"><${Button} kind="primary" type="submit" disabled=${!name.trim()}>Save<//></div>
    </form>
  <//>`;
}
