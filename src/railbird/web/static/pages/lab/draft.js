// The text being edited, with undo. Each file's unsaved text stays in the browser, so nothing asks before leaving.

import { api, useAnswer } from "../../lib/api.js";
import { useRef, useState } from "../../vendor/preact-hooks.js";

/** The name under which the text being edited is seated in the arena. */
export const DRAFT = "draft";

const MOST_STEPS = 200;
const TYPING_PAUSE = 700;
const slot = (id) => `lab:draft:${id}`;
const histories = new Map();

function historyOf(file) {
  const known = histories.get(file.id);
  // A file that was not being edited follows its saved version.
  if (!known || (known.text === known.saved && known.saved !== file.text)) {
    const text = localStorage.getItem(slot(file.id)) ?? file.text;
    histories.set(file.id, { text, past: [], future: [], typedAt: 0, valid: {} });
  }
  if (known && known.saved !== file.text && known.text === file.text) keep(file.id, null);
  return Object.assign(histories.get(file.id), { saved: file.text });
}

function keep(id, text) {
  try {
    if (text === null) localStorage.removeItem(slot(id));
    else localStorage.setItem(slot(id), text);
  } catch {
    // With the browser's storage full, the text still lasts as long as the tab.
  }
}

export function forgetDraft(id) {
  histories.delete(id);
  keep(id, null);
}

export function useDraft(file) {
  const [, redraw] = useState(0);
  const history = historyOf(file);
  const { text } = history;

  function put(next) {
    history.text = next;
    keep(file.id, next === history.saved ? null : next);
    redraw((count) => count + 1);
  }

  /** A run of `typed` changes is undone as one. */
  function change(next, { typed = false } = {}) {
    if (next === history.text) return;
    if (!typed || Date.now() - history.typedAt > TYPING_PAUSE) {
      history.past = [...history.past, history.text].slice(-MOST_STEPS);
    }
    Object.assign(history, { future: [], typedAt: typed ? Date.now() : 0 });
    put(next);
  }

  function step(from, to) {
    if (!history[from].length) return;
    history[to].push(history.text);
    history.typedAt = 0;
    put(history[from].pop());
  }

  /** Has the server rewrite the text. Rewrites wait their turn, and one never undoes what was typed meanwhile. */
  const queue = useRef(Promise.resolve());
  function rewrite(path, inputs) {
    async function apply() {
      const before = history.text;
      const answer = await api.post(path, { text: before, ...inputs });
      return history.text === before ? change(answer.text) : apply();
    }
    queue.current = queue.current.then(apply, apply);
    return queue.current;
  }

  const check = (signal) =>
    api.post("/api/lab/check", { text }, signal).then((found) => ({ ...found, text, id: file.id }));
  const checked = useAnswer(check, [file.id, text], { delay: 200 });
  const outline = checked.data?.id === file.id ? checked.data : null;
  if (outline && !outline.mistakes.length) history.valid = outline;
  return {
    name: file.builtIn && text !== file.text ? `my-${file.name}` : file.name,
    text,
    changed: text !== file.text,
    change,
    rewrite,
    undo: history.past.length > 0 && (() => step("past", "future")),
    redo: history.future.length > 0 && (() => step("future", "past")),
    checked,
    mistakes: outline?.mistakes ?? [],
    /** The outline of the latest text that had no mistakes, with that `text`. */
    valid: history.valid,
  };
}
