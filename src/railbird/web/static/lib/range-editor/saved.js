// Ranges kept under a name.

import { useState } from "../../vendor/preact-hooks.js";
import { useAction, useSaved } from "../api.js";
import { html } from "../html.js";
import { Button } from "../ui/button.js";
import { Dialog } from "../ui/dialogs.js";
import { TextField } from "../ui/fields.js";
import { ErrorText } from "../ui/status.js";

function SavedRangesDialog({ text, onPick, onClose }) {
  const saved = useSaved("ranges");
  const action = useAction();
  const [name, setName] = useState("");
  const [deleting, setDeleting] = useState(null);
  const isTaken = saved.items.some((item) => item.name === name.trim());

  function save(event) {
    event.preventDefault();
    action.run(() => saved.save(name.trim(), text).then(() => setName("")));
  }

  function pick(item) {
    onPick(item.text);
    onClose();
  }

  const entry = (item) => html`<li key=${item.name}>
    <button type="button" class="bare grow" onClick=${() => pick(item)}>
      <b>${item.name}</b><span class="muted">${item.text}</span>
    </button>
    ${
      deleting === item.name
        ? html`<${Button} small kind="danger" onClick=${() => action.run(() => saved.remove(item.name))}>Delete for good<//>`
        : html`<${Button} small kind="quiet" aria-label=${`Delete ${item.name}`} onClick=${() => setDeleting(item.name)}>Delete<//>`
    }
  </li>`;

  return html`<${Dialog} title="Saved ranges" onClose=${onClose}>
    <form class="row nowrap save-range" onSubmit=${save}>
      <${TextField} label="Save this range as" class="grow" value=${name} onChange=${setName} maxlength="200"
        placeholder="Button open" />
      <${Button} kind="primary" type="submit" disabled=${!name.trim() || !text.trim()}>${isTaken ? "Replace" : "Save"}<//>
    </form>
    <${ErrorText} error=${action.error ?? saved.error} />
    ${
      saved.items.length
        ? html`<ul class="saved-ranges">${saved.items.map(entry)}</ul>`
        : html`<p class="muted">Nothing is saved yet. What you save here is offered wherever a range is edited.</p>`
    }
  <//>`;
}

export function SavedRanges({ text, onPick }) {
  const [open, setOpen] = useState(false);
  return html`<${Button} small onClick=${() => setOpen(true)}>Saved…<//>
    ${open && html`<${SavedRangesDialog} text=${text} onPick=${onPick} onClose=${() => setOpen(false)} />`}`;
}
