// The Study page: a section for each kind of question.

import { html } from "../lib/html.js";
import { useKeys } from "../lib/keys.js";
import { useQuery } from "../lib/route.js";
import { CopyButton } from "../lib/ui/copy-button.js";
import { Choice } from "../lib/ui/fields.js";
import { Page } from "../lib/ui/layout.js";
import { BetValue } from "./study/betting.js";
import { Facing } from "./study/facing.js";
import { Frequencies } from "./study/frequencies.js";
import { StartingHands } from "./study/hands.js";
import { Matchups } from "./study/matchups.js";
import { Outs } from "./study/outs.js";
import { PushFold } from "./study/push-fold.js";
import { Sizes } from "./study/sizes.js";

const SECTIONS = [
  ["hands", "Starting hands", StartingHands, "What each of the 169 hands is worth against random ones."],
  ["matchups", "Matchups", Matchups, "Every hand of one list against every hand of another, exactly."],
  ["outs", "Outs", Outs, "The cards that help you, and the chance that one comes."],
  [
    "odds",
    "Pot odds",
    Facing,
    "You face a bet. What is the price, and what are a fold, a call and a raise worth?",
  ],
  ["ev", "EV of a bet", BetValue, "What a bet earns, and how that moves with equity, size and folds."],
  ["sizes", "Bet sizes", Sizes, "The bet that charges a draw the price you choose."],
  ["pushfold", "Push or fold", PushFold, "Heads-up with a short stack: the ranges that cannot be exploited."],
  ["frequencies", "Frequencies", Frequencies, "How often each kind of hand is dealt, or made."],
];

export default function Study() {
  const [{ tab }, set] = useQuery({ tab: "hands" });
  const at = Math.max(
    SECTIONS.findIndex(([name]) => name === tab),
    0,
  );
  const [name, , Section, about] = SECTIONS[at];
  const open = (section) => set({ tab: section }, { push: true });
  const step = (by) => () => open(SECTIONS.at((at + by) % SECTIONS.length)[0]);
  useKeys({ "[": ["Previous section", step(-1)], "]": ["Next section", step(1)] });
  const share = html`<${CopyButton} small text=${() => location.href}>Copy link<//>`;
  return html`<div class="study">
    <${Page} title="Study" about=${about} actions=${share}>
      <${Choice} tabs label="Section" value=${name} onChange=${open} options=${SECTIONS} />
      <${Section} />
    <//>
  </div>`;
}
