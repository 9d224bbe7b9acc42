// The address is `#/page?inputs`, so that reload, back and sharing work.

import { useEffect, useState } from "../vendor/preact-hooks.js";

const visited = {};

// Browsers ignore, or throw at, more than about three changes of address a second, and a dragged slider makes sixty.
// Past a burst, the newest address waits its turn here, and pages read it from here meanwhile.
const BURST = 30;
const PAUSE = 500;
const MOMENT = 150;
let busyUntil = 0;
let waiting = null;

const currentHash = () => (waiting?.from === location.hash ? waiting.to : location.hash);

function write(how, hash) {
  busyUntil = Math.max(busyUntil, performance.now()) + PAUSE;
  history[how](null, "", hash);
}

function flush() {
  const hash = currentHash();
  clearTimeout(waiting?.timer);
  waiting = null;
  if (hash !== location.hash) write("replaceState", hash);
}

function replaceAddress(hash, later) {
  const hasRoom = busyUntil - performance.now() < BURST * PAUSE;
  if (!waiting && hasRoom && !later) write("replaceState", hash);
  else
    waiting = {
      from: location.hash,
      to: hash,
      timer: waiting?.timer ?? setTimeout(flush, hasRoom ? MOMENT : PAUSE),
    };
}

function parse() {
  const [, page = "", search = ""] = currentHash().match(/^#\/?([^?]*)\??(.*)$/s) ?? [];
  visited[page] = currentHash();
  return { page, search: new URLSearchParams(search) };
}

export function useRoute() {
  const [, redraw] = useState(currentHash);
  useEffect(() => {
    const follow = () => redraw(currentHash());
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return parse();
}

/** Where a page was left, so that going back to it keeps its inputs. */
export const lastAddress = (page) => visited[page] ?? `#/${page}`;

/** `address("advisor", {hole: "AhKd"})`. An array repeats its key. */
export function address(page, inputs = {}) {
  const search = new URLSearchParams();
  for (const [key, value] of Object.entries(inputs)) {
    for (const each of [value].flat()) if (each != null) search.append(key, each);
  }
  return `#/${page}${search.size ? "?" : ""}${search}`;
}

/**
 * A page's inputs, kept in the address. Each has the type of its default: text, number, truth or array of text.
 * `set(changes)` replaces the address, as while typing; `set(changes, {push: true})` makes a step that Back undoes.
 * With `later`, the address bar follows in a moment, so that the browser's work on it does not delay an answer.
 * NaN, from a field that has no number, is kept out of the address but is given back.
 */
export function useQuery(defaults) {
  const { search } = useRoute();
  const [unread, setUnread] = useState([]);
  const query = {};
  for (const [key, usual] of Object.entries(defaults)) {
    const text = search.get(key);
    if (text === null) query[key] = unread.includes(key) ? NaN : usual;
    else if (Array.isArray(usual)) query[key] = search.getAll(key);
    else if (typeof usual === "number") query[key] = text.trim() && Number.isFinite(+text) ? +text : usual;
    else query[key] = typeof usual === "boolean" ? text === "true" : text;
  }
  function set(changes, { push = false, later = false } = {}) {
    const now = parse();
    const inputs = Object.fromEntries([...now.search.keys()].map((key) => [key, now.search.getAll(key)]));
    for (const [key, value] of Object.entries(changes)) {
      const isUsual = JSON.stringify(value) === JSON.stringify(defaults[key]);
      inputs[key] = isUsual || Number.isNaN(value) ? null : value;
    }
    const refused = Object.keys(changes).filter((key) => Number.isNaN(changes[key]));
    setUnread((old) => [...old.filter((key) => !(key in changes)), ...refused]);
    if (push) {
      flush();
      write("pushState", address(now.page, inputs));
    } else {
      replaceAddress(address(now.page, inputs), later);
    }
    dispatchEvent(new Event("hashchange"));
  }
  return [query, set];
}
