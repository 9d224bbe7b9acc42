// Everybody else in the matching hands.

import { number } from "../../../lib/format.js";
import { html } from "../../../lib/html.js";
import { DataTable } from "../../../lib/ui/data-table.js";
import { TextField } from "../../../lib/ui/fields.js";
import { Panel } from "../../../lib/ui/layout.js";
import { useState } from "../../../vendor/preact-hooks.js";
import { HUD_RATES, nameColumn, PlayerCard } from "../details/hud.js";
import { Definitions, Legend, rateColumns, resultColumns } from "../figures.js";
import { Reported, useReport } from "../view.js";

export function Opponents({ view, whole }) {
  const { search } = view.query;
  const { statistics, sites } = view.contents;
  const answer = useReport(view, "opponents", { search });
  const [picked, setPicked] = useState(null);
  const columns = [
    nameColumn(view, (row) => row.site),
    ...(sites.length > 1 ? [{ key: "site", label: "Site", left: true }] : []),
    ...resultColumns(whole.currency),
    ...rateColumns(HUD_RATES, statistics),
  ];
  const finder = html`<${TextField} label="Find" type="search" class="tracker-inline" placeholder="Part of a name"
    value=${search} onChange=${(search) => view.set({ search })} maxlength="200" />`;
  return html`<${Panel} title=${`Opponents of ${whole.player}`} actions=${finder}>
    <${Reported} view=${view} answer=${answer}>
      ${({ rows, players }) => html`
        <${DataTable} label="Opponents" rows=${rows} columns=${columns} sortable most=${50} onPick=${setPicked}
          empty="No named opponent matches." />
        <${Legend} contents=${view.contents}>
          ${players > rows.length && `These are the ${number(rows.length)} of ${number(players)} with most hands. `}
          The figures are their own, over the hands that pass the filters. A row opens their notes.
        <//>
      `}
    <//>
    <${Definitions} names=${HUD_RATES} statistics=${statistics} />
    ${picked && html`<${PlayerCard} view=${view} row=${picked} site=${picked.site} onClose=${() => setPicked(null)} />`}
  <//>`;
}
