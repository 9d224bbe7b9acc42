import { useEffect, useState } from "../../vendor/preact-hooks.js";
import { classes, html } from "../html.js";
import { Field } from "./fields.js";

/** `onChange` gets only numbers within the bounds. A decimal comma is read; `slider` adds one. */
export function NumberField({
  label,
  hint,
  error,
  class: extra,
  value,
  onChange,
  min = -Infinity,
  max = Infinity,
  step = 1,
  whole,
  slider,
  ...rest
}) {
  const [draft, setDraft] = useState(null);
  useEffect(() => setDraft((text) => (text !== null && read(text) === value ? text : null)), [value]);
  // 1,000 could be one or a thousand.
  const read = (text) =>
    /^\s*[-+]?(\d+[.,]?\d*|[.,]\d+)\s*$/.test(text) && !/[1-9]\d*,\d{3}\s*$/.test(text)
      ? +text.replace(",", ".")
      : NaN;
  const fits = (typed) => typed >= min && typed <= max && (!whole || Number.isInteger(typed));
  const bounds = [min > -Infinity && ` from ${min}`, max < Infinity && ` up to ${max}`]
    .filter(Boolean)
    .join("");
  const mistake =
    draft !== null &&
    !fits(read(draft)) &&
    `Type a ${whole ? "whole " : ""}number${bounds}, without thousands separators.`;
  function type({ currentTarget: { value: text } }) {
    setDraft(text);
    if (fits(read(text))) onChange(read(text));
  }
  function slide(event) {
    setDraft(null);
    onChange(+event.currentTarget.value);
  }
  return html`<${Field} ...${{ label, hint, error: mistake || error, class: classes("number", slider && "sliding", extra) }}>
    ${(attributes) => html`<div class="row nowrap">
      ${
        slider &&
        html`<input type="range" aria-label=${`${label}, slider`} min=${slider.min ?? min} max=${slider.max ?? max}
        step=${step} value=${value} onInput=${slide} />`
      }
      <input ...${attributes} inputmode="decimal" autocomplete="off" value=${draft ?? value} onInput=${type} ...${rest} />
    </div>`}
  <//>`;
}
