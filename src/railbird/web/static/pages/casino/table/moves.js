// What the player can do at the table, by mouse or by key. The server says which of it is allowed.

import { useKeys } from "../../../lib/keys.js";
import { useEffect, useState } from "../../../vendor/preact-hooks.js";
import { isOver } from "../labels.js";

export function useMoves(live, settings, change) {
  const { table, seat } = live;
  const [refusal, setRefusal] = useState(null);
  useEffect(() => setRefusal(null), [table.round, table.phase]);
  const { chips } = table.limits;
  const picked = Math.min(settings.chip, chips.length - 1);

  function act(type, details) {
    if (!live.online) return;
    setRefusal(null);
    live.ask(type, { round: table.round, ...details }).catch((error) => {
      const insist =
        error.code === "call_unaffordable" && (() => act(type, { ...details, accept_short: true }));
      setRefusal({ error, insist });
    });
  }

  function bet(spot) {
    const matchesAnte = spot === "call_blind" && seat.stakes.ante > 0 && !seat.stakes.call;
    act("bet", { spot, amount: matchesAnte ? null : chips[picked] });
  }

  const canHurry =
    !seat.ready && !table.paused && (isOver(table) || (table.phase === "betting" && seat.staked > 0));
  const may = (what) => live.online && (what === "ready" ? canHurry : seat.may.includes(what));
  const pick = (chip) => change({ chip: Math.max(Math.min(chip, chips.length - 1), 0) });

  // A key that is held down acts once.
  const once = (allowed, work) => allowed && ((event) => event.repeat || work());
  const betKey = (spot) => once(table.phase === "betting", () => bet(spot));
  const actKey = (type) => once(may(type), () => act(type));
  useKeys({
    ArrowLeft: ["A smaller chip", () => pick(picked - 1)],
    ArrowRight: ["A larger chip", () => pick(picked + 1)],
    a: ["A chip on the Ante", betKey("ante")],
    b: ["A chip on Call Blind", betKey("call_blind")],
    s: ["A chip on the AA side bet", betKey("aa")],
    z: ["A chip on Razz", betKey("razz")],
    u: ["Undo", actKey("undo")],
    x: ["Clear your bets", actKey("clear")],
    r: ["Rebet", actKey("rebet")],
    d: ["Double", actKey("double")],
    n: ["Deal now, or go on to the next round", actKey("ready")],
    c: ["Call", actKey("call")],
    f: ["Fold", actKey("fold")],
    h: ["Hints on or off", () => change({ hints: !settings.hints })],
    m: ["Sound on or off", () => change({ sound: !settings.sound })],
  });
  return { act, bet, may, pick, picked, refusal, dismiss: () => setRefusal(null) };
}
