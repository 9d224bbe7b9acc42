// Making a bet: its EV, and where that turns.

import { amount, percent, tone } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { Figure } from "../../lib/ui/figures.js";
import { Panel } from "../../lib/ui/layout.js";
import { Answered } from "../../lib/ui/status.js";
import { amountText, Formula, Option, shareText } from "./formula.js";
import { Graphs } from "./graph.js";
import { AmountField, CallersField, Examples, PercentField, useInputs, useStudy } from "./inputs.js";

const INPUTS = { pot: 100, bet: 75, equity: 20, fold: 35, callers: 1 };
const EXAMPLES = [
  ["Pure bluff", { pot: 100, bet: 66, equity: 0, fold: 45, callers: 1 }],
  ["Semi-bluff", { pot: 100, bet: 75, equity: 35, fold: 30, callers: 1 }],
  ["Value bet", { pot: 100, bet: 75, equity: 75, fold: 20, callers: 1 }],
];
const REGIMES = {
  falling: ["Earn less", "Equity is below an even share"],
  flat: ["Earn the same", "Equity is an even share"],
  rising: ["Earn more", "Bet all that will be called"],
};

function Inputs({ query, set, field }) {
  return html`<${Panel} title="Your bet" class="study-inputs">
    <${AmountField} label="Pot, before the bet" ...${field("pot")} />
    <${AmountField} label="Bet" min=${0} upTo=${2 * query.pot} ...${field("bet")} />
    <${PercentField} label="Your equity when called, %" ...${field("equity")} />
    <${PercentField} label="All fold, %" ...${field("fold")} />
    <${CallersField} ...${field("callers")} />
    <${Examples} examples=${EXAMPLES} set=${set} />
  <//>`;
}

function Value({ value }) {
  const terms = {
    equity: shareText(value.equity),
    folds: shareText(value.fold),
    pot: amount(value.pot),
    bet: amount(value.bet),
    callers: value.callers,
    "EV if called": amountText(value.ev_called),
  };
  const [trend, why] = REGIMES[value.regime];
  const neverLoses = value.break_even_bet === null;
  return html`
    <div class="figures">
      <${Figure} label="EV" value=${amount(value.ev, true)} class=${tone(value.ev)} note="Against giving up the pot" />
      <${Figure} label="Break-even bet" value=${neverLoses ? "None" : amount(value.break_even_bet)}
        note=${neverLoses ? "No size loses" : "Any larger loses"} />
      <${Figure} label="Folds needed" value=${percent(value.break_even_fold)} note="For this bet not to lose" />
      <${Figure} label="Larger bets, if called" value=${trend} note=${why} />
    </div>
    <div class="stack tight">
      <${Option} name="If called" ev=${value.ev_called}>
        <${Formula} template="{equity} × ({pot} + {callers} × {bet}) − (1 − {equity}) × {bet}" terms=${terms}
          result=${amount(value.ev_called, true)} />
      <//>
      <${Option} name="With folds" ev=${value.ev}>
        <${Formula} template="{folds} × {pot} + (1 − {folds}) × {EV if called}" terms=${terms}
          result=${amount(value.ev, true)} />
      <//>
    </div>`;
}

export function BetValue() {
  const { query, set, field } = useInputs("ev", INPUTS);
  const body = { ...query, equity: query.equity / 100, fold: query.fold / 100 };
  const answer = useStudy("bet", body);
  return html`<div class="columns side-left">
    <${Inputs} query=${query} set=${set} field=${field} />
    <div class="stack">
      <${Panel} title="What it earns">
        <${Answered} answer=${answer}>${({ value }) => html`<${Value} value=${value} />`}<//>
      <//>
      <${Graphs} answer=${answer} path="bet" body=${body} set=${set} />
    </div>
  </div>`;
}
