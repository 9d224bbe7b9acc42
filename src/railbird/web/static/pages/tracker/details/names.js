// The names for which histories were written, and which of them are the user's.

import { api, useAction, useAnswer } from "../../../lib/api.js";
import { number } from "../../../lib/format.js";
import { html } from "../../../lib/html.js";
import { DataTable } from "../../../lib/ui/data-table.js";
import { Toggle } from "../../../lib/ui/fields.js";
import { Panel } from "../../../lib/ui/layout.js";
import { Answered, ErrorText } from "../../../lib/ui/status.js";
import { read } from "../view.js";

export function YourNames({ view }) {
  const answer = useAnswer(() => read(api.get("/api/tracker/heroes")), [view.revision]);
  const saving = useAction();
  const change = ({ site, player }, isHero) =>
    saving.run(() => api.put("/api/tracker/heroes", { site, player, is_hero: isHero }).then(answer.reload));
  const columns = [
    {
      label: "Yours",
      left: true,
      show: (row) => html`<${Toggle} label=${row.player} value=${row.is_hero} disabled=${saving.busy}
        onChange=${(isHero) => change(row, isHero)} />`,
    },
    { key: "site", label: "Site", left: true },
    { label: "Hands", show: (row) => number(row.hands) },
  ];
  return html`<${Panel} title="Your names">
    <p class="hint">Histories were written for these names. Your reports cover the ones that are ticked.</p>
    <${Answered} answer=${answer}>
      ${({ names }) => html`<${DataTable} label="Your names" rows=${names} columns=${columns}
        empty="No history here was written for a player." />`}
    <//>
    <${ErrorText} error=${saving.error} />
  <//>`;
}
