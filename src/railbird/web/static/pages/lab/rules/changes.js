// The lines that differ from the saved version.

import { plural } from "../../../lib/format.js";
import { html } from "../../../lib/html.js";
import { Button } from "../../../lib/ui/button.js";
import { Empty } from "../../../lib/ui/layout.js";
import { useMemo } from "../../../vendor/preact-hooks.js";

const CONTEXT = 2;
// Past this, all between the first change and the last is shown as replaced.
const MOST_COMPARISONS = 4_000_000;
const SIGNS = { same: " ", removed: "−", added: "+" };

/** `longest(i, j)` is the length of the longest common subsequence of the lines from i and from j. */
function commonLengths(old, now) {
  if (old.length * now.length > MOST_COMPARISONS) return null;
  const table = Array.from({ length: old.length + 1 }, () => new Uint16Array(now.length + 1));
  for (let i = old.length - 1; i >= 0; i--) {
    for (let j = now.length - 1; j >= 0; j--) {
      table[i][j] = old[i] === now[j] ? table[i + 1][j + 1] + 1 : Math.max(table[i + 1][j], table[i][j + 1]);
    }
  }
  return (i, j) => table[i][j];
}

/** Each row is {kind, text, line}, where `line` is its place in the new text. */
function difference(old, now) {
  let [head, tail] = [0, 0];
  const shorter = Math.min(old.length, now.length);
  while (head < shorter && old[head] === now[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const [oldEnd, nowEnd] = [old.length - tail, now.length - tail];
  const longest = commonLengths(old.slice(head, oldEnd), now.slice(head, nowEnd));
  const rows = [];
  for (let i = 0, j = 0; i < old.length || j < now.length; ) {
    const [a, b, line] = [i - head, j - head, j + 1];
    const both = i < oldEnd && j < nowEnd;
    if (i < head || (i >= oldEnd && j >= nowEnd) || (both && longest && old[i] === now[j])) {
      rows.push({ kind: "same", text: now[j++], line });
      i++;
    } else if (both ? !longest || longest(a + 1, b) >= longest(a, b + 1) : i < oldEnd) {
      rows.push({ kind: "removed", text: old[i++], line });
    } else {
      rows.push({ kind: "added", text: now[j++], line });
    }
  }
  return rows;
}

export function Changes({ draft, file }) {
  const rows = useMemo(
    () => difference(file.text.split("\n"), draft.text.split("\n")),
    [file.text, draft.text],
  );
  const version = file.builtIn ? `the built-in ${file.name}` : "the saved version";
  if (!draft.changed)
    return html`<${Empty} title="No changes" text=${`The text is the same as ${version}.`} />`;
  const count = (kind) => rows.filter((row) => row.kind === kind).length;
  const isNear = (at) =>
    rows.slice(Math.max(at - CONTEXT, 0), at + CONTEXT + 1).some(({ kind }) => kind !== "same");
  const row = ({ kind, text, line }, at) =>
    isNear(at)
      ? html`<div class=${kind}><i>${kind !== "removed" && line}</i><b>${SIGNS[kind]}</b><span>${text}</span></div>`
      : at > 0 && isNear(at - 1) && html`<hr />`;
  return html`<div class="row apart">
      <p>${plural(count("added"), "line")} added and ${count("removed")} removed, against ${version}.</p>
      <${Button} small onClick=${() => draft.change(file.text)}>Revert<//>
    </div>
    <div class="lab-diff" role="group" aria-label="Changed lines">${rows.map(row)}</div>`;
}
