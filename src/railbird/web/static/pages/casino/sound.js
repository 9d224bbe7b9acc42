// The table's sounds, made on the spot. A note is [hertz, start, length], in seconds.

import { useEffect, useRef } from "../../vendor/preact-hooks.js";

const SOUNDS = {
  chip: [
    [2100, 0, 0.04],
    [2700, 0.045, 0.05],
  ],
  cards: [0, 0.18, 0.36, 0.54].map((start) => [330, start, 0.05]),
  turn: [
    [660, 0, 0.14],
    [880, 0.13, 0.22],
  ],
  hurry: [[990, 0, 0.07]],
  win: [
    [523, 0, 0.16],
    [659, 0.11, 0.16],
    [784, 0.22, 0.16],
    [1047, 0.33, 0.45],
  ],
};

let context;

export function play(name, { sound, volume }) {
  // A browser keeps a page silent until it has been touched.
  if (!sound || !volume || navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext();
  for (const [frequency, start, length] of SOUNDS[name]) {
    const at = context.currentTime + start;
    const [tone, gain] = [
      new OscillatorNode(context, { type: "triangle", frequency }),
      new GainNode(context),
    ];
    gain.gain.setValueAtTime(0.003 * volume, at).exponentialRampToValueAtTime(0.0001, at + length);
    tone.connect(gain).connect(context.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}

function soundOf(before, { table, seat }) {
  if (before.table.phase === table.phase) return seat.staked !== before.seat.staked && "chip";
  if (table.phase === "deal" || table.phase === "showdown") return "cards";
  if (table.phase === "decision") return seat.to_call > 0 && "turn";
  return seat.net > 0 && "win";
}

export function useTableSounds({ table, seat }, settings) {
  const before = useRef({ table, seat });
  useEffect(() => {
    const name = soundOf(before.current, { table, seat });
    if (name) play(name, settings);
    before.current = { table, seat };
  }, [table.phase, seat.staked]);
}
