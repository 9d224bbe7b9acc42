// The server's graphs, with zero, break-even and the current input marked.

import { amount } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { Panel } from "../../lib/ui/layout.js";
import { Plot } from "../../lib/ui/plot.js";
import { Download } from "./download.js";
import { shareText } from "./formula.js";
import { inPercent } from "./inputs.js";

/** A click gives `onPick` the input under it, as it would be typed. */
export function Graph({ graph, stale, path, body, onPick, height = 230 }) {
  const showX = graph.x_percent ? shareText : amount;
  const isEv = graph.y_label === "EV";
  const [x, y] = graph.now;
  const lines = Object.entries(graph.lines).map(([label, values]) => ({ label, values }));
  const label = isEv ? `now ${amount(y, true)}` : `${amount(y)} at ${showX(x)}`;
  const marks = [{ x, y, label, falling: lines[0].values[0] > lines[0].values.at(-1) }];
  if (graph.break_even !== null) marks.unshift({ x: graph.break_even, label: "break-even" });
  const pick = (at) =>
    onPick(graph.x_percent ? inPercent(graph.x[at]) : Math.max(+graph.x[at].toFixed(2), 0.01));
  const actions = html`<${Download} path=${path} body=${body} disabled=${stale} />`;
  return html`<${Panel} title=${graph.title} actions=${actions} stale=${stale}>
    <${Plot} label=${`${graph.title}. ${graph.note}`} x=${graph.x} lines=${lines} marks=${marks} showX=${showX}
      xLabel=${graph.x_label} yLabel=${graph.y_label} height=${height} withZero onPick=${pick} />
    ${
      isEv &&
      html`<p class="hint">
      ${graph.break_even === null ? "No break-even point in this span." : `Breaks even at ${showX(graph.break_even)}.`}
      ${" "}Click to move the dot.
    </p>`
    }
  <//>`;
}

/** Each of an answer's graphs is named for the input that it moves. */
export const Graphs = ({ answer, path, body, set }) => html`
  <div class="study-graphs">
    ${Object.entries(answer.data?.graphs ?? {}).map(
      ([name, graph]) => html`<${Graph} key=${name} graph=${graph} stale=${answer.stale} body=${body}
        path=${`${path}/graphs/${name}`} onPick=${(value) => set({ [name]: value })} />`,
    )}
  </div>
`;
