// A table of rows that can be sorted and picked.

import { useState } from "../../vendor/preact-hooks.js";
import { number } from "../format.js";
import { classes, html } from "../html.js";
import { Button } from "./button.js";

/**
 * A column is {key, label, show(row), left, title, sortBy(row)}; numbers are on the right unless `left`.
 * `onPick` makes rows clickable, and `picked(row)` marks some. Past `most` rows, the rest come on request.
 */
export function DataTable({
  label,
  columns,
  rows,
  sortable,
  onPick,
  picked,
  empty = "Nothing to show.",
  most = 200,
}) {
  const [sort, setSort] = useState(null);
  const [shown, setShown] = useState(most);
  const by = sort && columns[sort.column];
  if (by) {
    const value = by.sortBy ?? ((row) => row[by.key]);
    const order = (a, b) =>
      (a == null) - (b == null) || sort.sign * (typeof a === "string" ? a.localeCompare(b) : a - b);
    rows = rows.toSorted((a, b) => order(value(a), value(b)));
  }
  const resort = (column) =>
    setSort({ column, sign: sort?.column === column ? -sort.sign : columns[column].left ? 1 : -1 });
  const head = (column, at) => {
    const direction = sort?.column === at ? (sort.sign > 0 ? "ascending" : "descending") : null;
    return html`<th scope="col" class=${classes(column.left && "left")} title=${column.title} aria-sort=${direction}>
      ${sortable && (column.key || column.sortBy) ? html`<button type="button" onClick=${() => resort(at)}>${column.label}</button>` : column.label}
    </th>`;
  };
  const pickable = (row) =>
    onPick && {
      tabindex: 0,
      onClick: () => onPick(row),
      onKeyDown(event) {
        if (event.key !== "Enter" || event.target !== event.currentTarget) return;
        event.preventDefault();
        onPick(row);
      },
    };
  if (!rows.length) return html`<p class="muted">${empty}</p>`;
  return html`
    <div class="scroll">
      <table aria-label=${label}>
        <thead><tr>${columns.map(head)}</tr></thead>
        <tbody>
          ${rows.slice(0, shown).map(
            (
              row,
            ) => html`<tr class=${classes(onPick && "pickable", picked?.(row) && "picked")} ...${pickable(row)}>
              ${columns.map((column) => html`<td class=${classes(column.left && "left")}>${column.show ? column.show(row) : row[column.key]}</td>`)}
            </tr>`,
          )}
        </tbody>
      </table>
    </div>
    ${rows.length > shown && html`<div><${Button} small onClick=${() => setShown(shown + most)}>Show more of ${number(rows.length)}<//></div>`}
  `;
}
