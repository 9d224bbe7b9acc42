// What this browser remembers: who its player is, and how they like the table.

import { useState } from "../../vendor/preact-hooks.js";

const USUAL = { name: "", hints: false, marks: true, sound: false, volume: 60, motion: true, chip: 0 };

export const randomHex = (bytes) =>
  [...crypto.getRandomValues(new Uint8Array(bytes))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

export function readStored(storage, name) {
  try {
    return { ...JSON.parse(storage.getItem(name)) };
  } catch {
    return {};
  }
}

/** A guest's account is whichever this opens. It is apart from the settings, which are often rewritten. */
export function guestKey() {
  if (!localStorage.getItem("casino:key")) localStorage.setItem("casino:key", randomHex(24));
  return localStorage.getItem("casino:key");
}

export function useSettings() {
  const stored = () => readStored(localStorage, "casino:settings");
  const [settings, setSettings] = useState(() => ({ ...USUAL, ...stored() }));
  function change(changes) {
    localStorage.setItem("casino:settings", JSON.stringify({ ...stored(), ...changes }));
    setSettings((old) => ({ ...old, ...changes }));
  }
  return [settings, change];
}
