// Notes and tags. A subject is {hand} by number, or {player, site}.

import { api, useAction } from "../../../lib/api.js";
import { html } from "../../../lib/html.js";
import { address } from "../../../lib/route.js";
import { CLONE } from "../../../lib/strategy/strategies.js";
import { Button } from "../../../lib/ui/button.js";
import { DataTable } from "../../../lib/ui/data-table.js";
import { Dialog } from "../../../lib/ui/dialogs.js";
import { TextField } from "../../../lib/ui/fields.js";
import { Panel } from "../../../lib/ui/layout.js";
import { Answered, Badge, ErrorText } from "../../../lib/ui/status.js";
import { useState } from "../../../vendor/preact-hooks.js";
import { DEFAULTS, openHand } from "../view.js";

/** What is written about a player with no site holds on every site. */
function notesOn(view, { hand, player, site }) {
  const isAbout = (entry) =>
    hand == null
      ? entry.player === player && (entry.site === null || entry.site === site)
      : entry.hand === hand;
  return (view.notes.data?.notes ?? []).filter(isAbout);
}

export const NotesAndTags = ({ view, subject }) =>
  notesOn(view, subject).map(({ kind, text }) =>
    kind === "tag"
      ? html`<${Badge} kind="good" title=${text}>${text}<//>`
      : html`<span class="tracker-excerpt muted" title=${text}>${text}</span>`,
  );

function Editor({ view, subject }) {
  const written = notesOn(view, subject);
  const saved = written.find(({ kind }) => kind === "note");
  const [note, setNote] = useState(null);
  const [tag, setTag] = useState("");
  const saving = useAction();
  const subjectOf = (entry) => (entry && subject.hand == null ? { ...subject, site: entry.site } : subject);
  const write = (changes, entry, done) =>
    saving.run(async () => {
      await api.put("/api/tracker/notes", { sample: view.query.sample, ...subjectOf(entry), ...changes });
      view.notes.reload();
      done?.();
    });
  const [kept, setKept] = useState(null);
  const unsaved = note !== null && note !== (kept ?? saved?.text ?? "");
  const saveNote = () => unsaved && write({ note }, saved, () => setKept(note));
  function addTag(event) {
    event.preventDefault();
    write({ tag: [tag.trim()] }, null, () => setTag(""));
  }
  const tags = written.filter(({ kind }) => kind === "tag");
  return html`<div class="stack tight">
    <${TextField} label=${subject.hand == null ? "Note on the player" : "Note on the hand"} rows="2" maxlength="20000"
      class="tracker-note" value=${note ?? saved?.text ?? ""} onChange=${setNote} onBlur=${saveNote}
      hint=${unsaved ? "It is saved when you leave the field." : kept !== null && "Saved."} />
    <form class="row tight nowrap" onSubmit=${addTag}>
      <input aria-label="New tag" placeholder="New tag" maxlength="200" value=${tag} onInput=${(event) => setTag(event.currentTarget.value)} />
      <${Button} type="submit" disabled=${!tag.trim()}>Add tag<//>
    </form>
    ${
      tags.length > 0 &&
      html`<div class="row tight">
      ${tags.map(
        (
          entry,
        ) => html`<button type="button" class="tracker-chip" aria-label=${`Remove the tag ${entry.text}`}
        onClick=${() => write({ untag: [entry.text] }, entry)}>${entry.text} ✕</button>`,
      )}
    </div>`
    }
    <${ErrorText} error=${saving.error} />
  </div>`;
}

export const NoteEditor = ({ view, subject }) =>
  html`<${Editor} key=${JSON.stringify(subject)} view=${view} subject=${subject} />`;

/** The sample's opponents are built-in bots under their own names, and are seated as themselves. */
function PlayLink({ view, player }) {
  const { sample } = view.query;
  if (sample && player === view.contents.hero) return null;
  const opponent = sample ? player.toLowerCase() : CLONE + player;
  return html`<a class="button" href=${address("play", { opponent })}>${sample ? "Play this bot" : "Play their clone"}</a>`;
}

/** A player's notes, with `children` above them, and the ways on to their hands. */
export function PlayerDialog({ view, player, site, onClose, children }) {
  const go = (changes) => () => {
    onClose();
    view.set({ hand: -1, skip: 0, ...changes }, { push: true });
  };
  const own = {
    ...DEFAULTS,
    sample: view.query.sample,
    practice: view.query.practice,
    player,
    site: view.contents.sites.length > 1 ? (site ?? "") : "",
  };
  return html`<${Dialog} title=${player} onClose=${onClose}>
    ${children}
    <${NoteEditor} view=${view} subject=${{ player, site }} />
    <div class="row">
      <${Button} onClick=${go(own)}>Their reports<//>
      <${Button} onClick=${go({ opponent: player, tab: "hands" })}>Hands against them<//>
      <${PlayLink} view=${view} player=${player} />
    </div>
  <//>`;
}

export function Notes({ view }) {
  const [picked, setPicked] = useState(null);
  const subjectOf = ({ player, site, hand }) => (player === null ? { hand } : { player, site });
  const subjects = (notes) => [
    ...new Map(notes.map((entry) => [JSON.stringify(subjectOf(entry)), entry])).values(),
  ];
  const columns = [
    { label: "About", left: true, show: (row) => html`<b>${row.player ?? `Hand ${row.id}`}</b>` },
    { label: "Site", left: true, show: (row) => row.site ?? "All" },
    {
      label: "Tags and note",
      left: true,
      show: (row) =>
        html`<div class="row tight tracker-written"><${NotesAndTags} view=${view} subject=${subjectOf(row)} /></div>`,
    },
  ];
  return html`<${Panel} title="Notes and tags">
    <${Answered} answer=${view.notes}>
      ${({ notes }) => html`<${DataTable} label="Notes and tags" rows=${subjects(notes)} columns=${columns}
        onPick=${(row) => (row.player === null ? openHand(view, row.hand) : setPicked(row))}
        empty="Nothing yet. Open a hand or an opponent to write a note or add a tag." />`}
    <//>
    ${picked && html`<${PlayerDialog} view=${view} player=${picked.player} site=${picked.site} onClose=${() => setPicked(null)} />`}
  <//>`;
}
