// The ranges that the advisor assumes, and replacing one.

import { html } from "../../lib/html.js";
import { RangeEditor } from "../../lib/range-editor/editor.js";
import { Advice, AssumedRange } from "../../lib/strategy/advice.js";
import { Button } from "../../lib/ui/button.js";
import { Dialog } from "../../lib/ui/dialogs.js";
import { Panel } from "../../lib/ui/layout.js";
import { Answered } from "../../lib/ui/status.js";
import { useEffect, useState } from "../../vendor/preact-hooks.js";
import { bySeat, withSeat } from "./inputs.js";

function RangeDialog({ assumed, advice, text, onChange, onClose }) {
  const { hole, board } = advice.data.spot;
  // An assumed range is thousands of characters, which whoever types means to replace.
  useEffect(() => document.activeElement.select?.(), []);
  return html`<${Dialog} wide title=${`What ${assumed.position} holds now`} onClose=${onClose}>
    <div class="columns range-override">
      <${RangeEditor} text=${text} onChange=${onChange} blocked=${[...hole, ...board]} />
      <div class="stack">
        <${Answered} answer=${advice}>${(data) => html`<${Advice} advice=${data} />`}<//>
        <p class="hint">Their habits still decide what they do next. An empty range leaves it to the advisor.</p>
        <div class="row"><${Button} kind="primary" onClick=${onClose}>Done<//></div>
      </div>
    </div>
  <//>`;
}

export function RangesPanel({ advice, query, set }) {
  const [edited, setEdited] = useState(null);
  const given = bySeat(query.range);
  const give = (position, text) => set({ range: withSeat(query.range, position, text) });
  const reset =
    query.range.length > 0 && html`<${Button} small onClick=${() => set({ range: [] })}>Reset all<//>`;
  if (!advice.data)
    return advice.error && reset && html`<${Panel} title="Assumed ranges" actions=${reset} />`;
  function close() {
    if (!given[edited.position]?.trim()) give(edited.position, null);
    setEdited(null);
  }
  return html`
    <${Panel} title="Assumed ranges" actions=${reset} stale=${advice.stale}>
      <div class="assumed-ranges">
        ${advice.data.ranges
          .toSorted((one, other) => other.acted - one.acted)
          .map(
            (assumed) => html`<${AssumedRange} key=${assumed.position} assumed=${assumed}>
            ${assumed.given && html`<${Button} small onClick=${() => give(assumed.position, null)}>Reset<//>`}
            <${Button} small aria-label=${`Change the range of ${assumed.position}`} onClick=${() => setEdited(assumed)}>
              Change
            <//>
          <//>`,
          )}
      </div>
    <//>
    ${
      edited &&
      html`<${RangeDialog} assumed=${edited} advice=${advice} text=${given[edited.position] ?? edited.range}
      onChange=${(text) => give(edited.position, text)} onClose=${close} />`
    }
  `;
}
