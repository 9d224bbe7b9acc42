// The editor, beside a choice of ways to look at what the rules do.

import { classes, html } from "../../../lib/html.js";
import { useKeys } from "../../../lib/keys.js";
import { useQuery } from "../../../lib/route.js";
import { Choice } from "../../../lib/ui/fields.js";
import { Loading, Notice } from "../../../lib/ui/status.js";
import { useEffect, useState } from "../../../vendor/preact-hooks.js";
import { DRAFT } from "../draft.js";
import { Changes } from "./changes.js";
import { Editor } from "./editor.js";
import { FiringOrder } from "./order.js";
import { Preflop } from "./preflop.js";
import { Scenarios } from "./scenarios.js";
import { TrySpot } from "./spot.js";
import { Symbols } from "./symbols.js";

const PANES = {
  preflop: { label: "Pre-flop", Pane: Preflop, needsRules: true },
  order: { label: "In words", Pane: FiringOrder, needsRules: true },
  spot: { label: "Try a spot", Pane: TrySpot, needsRules: true },
  scenarios: { label: "Scenarios", Pane: Scenarios, needsRules: true },
  changes: { label: "Changes", Pane: Changes },
  symbols: { label: "Symbols", Pane: Symbols },
};

export function RulesView({ draft, file, language, show }) {
  const [query, setQuery] = useQuery({ pane: "preflop", match_strategies: [DRAFT] });
  const [place, setPlace] = useState(null);
  const pane = Object.hasOwn(PANES, query.pane) ? query.pane : "preflop";
  const { Pane, needsRules } = PANES[pane];
  const panes = Object.entries(PANES).map(([id, { label }]) => [id, label]);
  const choose = (id) => setQuery({ pane: id }, { push: true });
  useKeys({
    z: ["Undo (Ctrl+Z while typing; Esc leaves the editor)", draft.undo],
    y: ["Redo", draft.redo],
    ...Object.fromEntries(panes.map(([id, label], at) => [at + 1, [`Show ${label}`, () => choose(id)]])),
  });
  useEffect(() => setPlace(null), [file.id, draft.text]);
  const seated = query.match_strategies;
  const play = () => show("match", seated.includes(DRAFT) ? {} : { match_strategies: seated.with(0, DRAFT) });
  const broken = needsRules && (draft.mistakes.length > 0 || draft.checked.error);
  const ready = !needsRules || draft.valid.text !== undefined;
  return html`<div class="columns lab-rules-view">
    <${Editor} key=${file.id} ...${{ draft, language, place }} onPlace=${setPlace} onPlay=${play} />
    <section class="panel stack lab-pane" aria-label="What the rules do">
      <${Choice} tabs label="Ways to look" value=${pane} onChange=${choose} options=${panes} />
      ${
        broken &&
        html`<${Notice} kind="warning">
        ${ready ? "This is the last version without mistakes." : "Mend the mistakes to see what the rules do."}
      <//>`
      }
      ${
        ready
          ? html`<div class=${classes("stack", broken && "stale")}>
            <${Pane} ...${{ draft, file, language }} onLine=${(line) => setPlace({ line })} />
          </div>`
          : !broken && html`<${Loading} />`
      }
    </section>
  </div>`;
}
