// The legal actions of a turn, as web/views/scenes.py gives it. `onAct` gets an action as it would be typed.

import { useState } from "../../vendor/preact-hooks.js";
import { amount, capital } from "../format.js";
import { html } from "../html.js";
import { useKeys } from "../keys.js";
import { Button } from "../ui/button.js";

const USUAL_SIZES = ["2.5bb", "2/3"];
const decimalsOf = (chip) => Math.max(Math.round(-Math.log10(chip)), 0);
const written = (total, turn) => total.toFixed(decimalsOf(turn.chip));

function firstSize(turn) {
  const usual = turn.sizes.find(({ name }) => USUAL_SIZES.includes(name));
  return written(usual?.total ?? turn.least, turn);
}

/** The size that was typed, if it is within the turn's bounds. */
function sizeIn(text, turn) {
  const digits = text.trim().replace(",", ".");
  const [, fraction = ""] = digits.split(".");
  const fits =
    /^(\d+\.?\d*|\.\d+)$/.test(digits) && fraction.replace(/0+$/, "").length <= decimalsOf(turn.chip);
  return fits && +digits >= turn.least && +digits <= turn.most ? +digits : null;
}

function Sizes({ turn, text, size, onChange, onEnter }) {
  const label = turn.verb === "bet" ? "Bet" : "Raise to";
  function press(event) {
    if (event.key !== "Enter" || size === null) return;
    event.currentTarget.blur();
    onEnter();
  }
  return html`<div class="sizes">
    <div class="segments" role="group" aria-label="Sizes">
      ${turn.sizes.map(
        ({ name, total }) => html`<button type="button" aria-pressed=${total === size} title=${amount(total)}
          onClick=${() => onChange(written(total, turn))}>${capital(name)}</button>`,
      )}
    </div>
    <div class="row nowrap">
      <input type="range" aria-label=${`${label}, slider`} min=${turn.least} max=${turn.most} step=${turn.chip}
        value=${size ?? turn.least} onInput=${(event) => onChange(written(+event.currentTarget.value, turn))} />
      <input aria-label=${label} inputmode="decimal" autocomplete="off" value=${text} aria-invalid=${size === null}
        onInput=${(event) => onChange(event.currentTarget.value)} onFocus=${(event) => event.currentTarget.select()}
        onKeyDown=${press} />
    </div>
  </div>`;
}

/** While `waiting`, it does nothing, but keeps the focus. */
export function ActionBar({ turn, waiting, onAct }) {
  const situation = JSON.stringify(turn);
  const [typed, setTyped] = useState({});
  const text = typed.situation === situation ? typed.text : firstSize(turn);
  const setText = (next) => setTyped({ situation, text: next });
  const size = turn.verb && sizeIn(text, turn);
  const doing = (action) => (event) => waiting || event?.repeat || onAct(action);
  const fold = turn.to_call > 0 && doing("fold");
  const call = doing(turn.to_call > 0 ? "call" : "check");
  const raise = size ? doing(`${turn.verb} ${written(size, turn)}`) : false;

  function resize(direction) {
    const totals = turn.sizes.map(({ total }) => total);
    const next =
      direction > 0 ? totals.find((total) => total > size) : totals.findLast((total) => total < size);
    if (next) setText(written(next, turn));
  }
  useKeys({
    f: ["Fold", fold],
    c: ["Check or call", call],
    r: ["Bet or raise", raise],
    "-": ["A smaller size", () => resize(-1)],
    "+": ["A larger size", () => resize(1)],
  });
  const calling =
    turn.to_call > 0 ? `Call ${amount(turn.to_call)}${turn.call_is_all_in ? ", all-in" : ""}` : "Check";
  const isAllIn = turn.sizes.some(({ name, total }) => name === "all-in" && total === size);
  const step = turn.chip === 1 ? "a whole amount" : "an amount";
  return html`<div class="action-bar" role="group" aria-label=${`Actions of ${turn.position}`}>
    ${turn.least < turn.most && html`<${Sizes} turn=${turn} text=${text} size=${size} onChange=${setText} onEnter=${raise} />`}
    ${
      turn.verb &&
      !size &&
      html`<p class="error" role="alert">Type ${step} from ${amount(turn.least)} to ${amount(turn.most)}.</p>`
    }
    <div class="moves">
      ${fold && html`<${Button} hint="F" aria-disabled=${waiting} onClick=${fold}>Fold<//>`}
      <${Button} hint="C" aria-disabled=${waiting} onClick=${call}>${calling}<//>
      ${
        turn.verb &&
        html`<${Button} kind="primary" hint="R" aria-disabled=${waiting || !size} onClick=${raise || null}>
        ${turn.verb === "bet" ? "Bet" : "Raise to"} ${amount(size)}${isAllIn && ", all-in"}
      <//>`
      }
    </div>
  </div>`;
}
