// Play money in and out.
import { useAction } from "../../../lib/api.js";
import { number } from "../../../lib/format.js";
import { html } from "../../../lib/html.js";
import { Button } from "../../../lib/ui/button.js";
import { Choice } from "../../../lib/ui/fields.js";
import { Figure } from "../../../lib/ui/figures.js";
import { NumberField } from "../../../lib/ui/number-field.js";
import { ErrorText, Notice } from "../../../lib/ui/status.js";
import { useState } from "../../../vendor/preact-hooks.js";

const AMOUNTS = [1_000, 5_000, 10_000, 50_000].map((amount) => [amount, number(amount)]);

export function Cashier({ live }) {
  const [amount, setAmount] = useState(5_000);
  const [done, setDone] = useState(null);
  const action = useAction();
  function move(event, type, insist = false) {
    // While the field shows a mistake, `amount` is still the last good one.
    if (event.currentTarget.closest("dialog").querySelector("[aria-invalid]")) return;
    setDone(null);
    action.run(async () => {
      await live.ask(type, { amount, accept_short: insist });
      setDone(`${type === "deposit" ? "Deposited" : "Withdrew"} ${number(amount)}.`);
    });
  }
  const idle = live.online && !action.busy;
  return html`
    <${Figure} label=${`${live.seat.name}'s balance`} value=${number(live.seat.balance)}
      note="Play money: it costs nothing and is worth nothing." />
    <${NumberField} label="Amount" whole min=${1} max=${1_000_000} value=${amount} onChange=${setAmount} />
    <${Choice} label="Usual amounts" value=${amount} onChange=${setAmount} options=${AMOUNTS} />
    <${ErrorText} error=${action.error} />
    ${done && html`<${Notice}>${done}<//>`}
    <div class="row">
      <${Button} kind="primary" disabled=${!idle} onClick=${(event) => move(event, "deposit")}>Deposit<//>
      <${Button} disabled=${!idle} onClick=${(event) => move(event, "withdraw")}>Withdraw<//>
      ${
        action.error?.code === "call_unaffordable" &&
        html`<${Button} kind="danger" onClick=${(event) => move(event, "withdraw", true)}>Withdraw anyway<//>`
      }
    </div>
  `;
}
