// Calls to the server. Each rejects with an Error whose message is for the user; it may have `offset` and `subject`.

import { useEffect, useRef, useState } from "../vendor/preact-hooks.js";

/** The Response itself, once it is known to be no refusal. A Blob is sent as it is, anything else as JSON. */
export async function request(method, path, body, signal) {
  const headers = { "x-problems": "inline" };
  if (body !== undefined && !(body instanceof Blob)) {
    [headers["content-type"], body] = ["application/json", JSON.stringify(body)];
  }
  const response = await fetch(path, { method, headers, body, signal }).catch((error) => {
    throw signal?.aborted ? error : new Error("The server cannot be reached. Is it still running?");
  });
  if (response.ok && !response.headers.has("x-problem")) return response;
  const problem = await response
    .json()
    .catch(() => ({ error: "the server ran into a fault; its terminal has more" }));
  throw Object.assign(new Error(problem.error), problem);
}

export function withQuery(path, inputs = {}) {
  const pairs = Object.entries(inputs).flatMap(([key, value]) => [value].flat().map((each) => [key, each]));
  const search = new URLSearchParams(pairs.filter(([, value]) => value != null && value !== ""));
  return search.size ? `${path}?${search}` : path;
}

const json = (response) => response.json();
export const api = {
  get: (path, inputs, signal) => request("GET", withQuery(path, inputs), undefined, signal).then(json),
  post: (path, body = {}, signal) => request("POST", path, body, signal).then(json),
  put: (path, body) => request("PUT", path, body).then(json),
  delete: (path, inputs) => request("DELETE", withQuery(path, inputs)).then(json),
};

export function saveFile(name, content) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

/** Saves the file that a route answers with: by POST if there is a body. */
export async function download(path, body) {
  const response = await request(body === undefined ? "GET" : "POST", path, body);
  saveFile(response.headers.get("content-disposition").match(/filename="(.*)"/)[1], await response.blob());
}

/**
 * The answer of `ask(signal)`, asked again whenever `inputs` change; a false `ask` asks nothing.
 * The last good `data` stays while the next is `loading` or has an `error`, and is then `stale`.
 * So it is while `wait` holds the question back.
 */
export function useAnswer(ask, inputs, { delay = 0, wait = false } = {}) {
  const [state, setState] = useState({});
  const [round, setRound] = useState(0);
  const key = JSON.stringify([inputs, Boolean(ask), wait, round]);
  useEffect(() => {
    if (!ask || wait) return;
    const control = new AbortController();
    const settle = (change) =>
      control.signal.aborted || setState((old) => ({ data: old.data, key, ...change }));
    const start = () =>
      ask(control.signal).then(
        (data) => settle({ data }),
        (error) => settle({ error }),
      );
    const timer = setTimeout(start, state.key ? delay : 0);
    return () => {
      clearTimeout(timer);
      control.abort();
    };
  }, [key]);
  const loading = Boolean(ask) && !wait && state.key !== key;
  const error = ask ? state.error : undefined;
  return {
    data: ask ? state.data : undefined,
    error,
    loading,
    stale: wait || loading || Boolean(error),
    reload: () => setRound((n) => n + 1),
  };
}

/** For a button: `run(work)` awaits it, holding `busy` and keeping its `error`. */
export function useAction() {
  const [state, setState] = useState({ busy: false });
  async function run(work) {
    setState({ busy: true });
    try {
      const result = await work();
      setState({ busy: false });
      return result;
    } catch (error) {
      setState({ busy: false, error });
    }
  }
  return { ...state, run };
}

/**
 * Follows a job on the server. `start(() => api.post(...))` takes a call that answers with the job.
 * The job's id is kept under `name` for the tab, so a reload or another page loses nothing.
 */
export function useJob(name, onEnd) {
  const slot = `job:${name}`;
  const [id, setId] = useState(() => sessionStorage.getItem(slot));
  const [job, setJob] = useState(null);
  const starting = useAction();
  const ended = useRef(onEnd);
  ended.current = onEnd;
  function clear() {
    sessionStorage.removeItem(slot);
    setId(null);
    setJob(null);
  }
  useEffect(() => {
    if (!id) return;
    let timer,
      left,
      wasRunning = job?.id === id;
    function show(status) {
      if (left) return;
      setJob(status);
      if (status.state === "running") [wasRunning, timer] = [true, setTimeout(look, 300)];
      else if (wasRunning) ended.current?.(status);
    }
    const look = () => api.get(`/api/jobs/${id}`).then(show, () => left || clear());
    look();
    return () => {
      left = true;
      clearTimeout(timer);
    };
  }, [id]);
  const start = (begin) =>
    starting.run(async () => {
      const status = await begin();
      sessionStorage.setItem(slot, status.id);
      setJob(status);
      setId(status.id);
    });
  return {
    job,
    start,
    clear,
    cancel: () => starting.run(() => api.delete(`/api/jobs/${id}`)),
    running: starting.busy || job?.state === "running",
    error: starting.error ?? (job?.error ? new Error(job.error) : undefined),
  };
}

/** The saved "ranges", "strategies" or "scenarios". */
export function useSaved(kind) {
  const path = `/api/saved/${kind}`;
  const { data, error, loading } = useAnswer(() => api.get(path), [kind]);
  const [changed, setChanged] = useState(null);
  return {
    items: (changed ?? data)?.items ?? [],
    ready: !loading,
    error: changed ? undefined : error,
    save: (name, text) => api.put(path, { name, text }).then(setChanged),
    remove: (name) => api.delete(path, { name }).then(setChanged),
  };
}
