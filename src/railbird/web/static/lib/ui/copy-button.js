// Copying text to the clipboard.

import { useState } from "../../vendor/preact-hooks.js";
import { html } from "../html.js";
import { Button } from "./button.js";
import { Dialog } from "./dialogs.js";

/** Copies `text()`, and says so. Beyond loopback there is no clipboard without HTTPS, so it shows the text. */
export function CopyButton({ text, children, ...rest }) {
  const [copied, setCopied] = useState(false);
  const [shown, setShown] = useState(null);
  async function copy() {
    const content = await text();
    try {
      await navigator.clipboard.writeText(content);
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      setShown(content);
    }
  }
  return html`<${Button} onClick=${copy} ...${rest}>${copied ? "Copied" : children}<//>
    ${
      shown !== null &&
      html`<${Dialog} title="Copy this" onClose=${() => setShown(null)}>
      <textarea aria-label="Text to copy" rows="6" readonly value=${shown} onFocus=${(event) => event.currentTarget.select()} />
    <//>`
    }`;
}
