// The proof that a round's deck was fixed before any bet.

import { api, saveFile, useAnswer } from "../../../lib/api.js";
import { Cards } from "../../../lib/cards/cards.js";
import { html } from "../../../lib/html.js";
import { Button } from "../../../lib/ui/button.js";
import { CopyButton } from "../../../lib/ui/copy-button.js";
import { ErrorText } from "../../../lib/ui/status.js";
import { useEffect } from "../../../vendor/preact-hooks.js";
import { readStored } from "../storage.js";

const MOST_HASHES = 300;
const PROOF_KEYS = ["hash", "salt", "deck", "player_cards", "dealer_cards", "board"];

const hashesSeen = () => readStored(sessionStorage, "casino:hashes");

/** A hash proves something only if it was seen before the deal, so this tab keeps those that it saw. */
export function useRememberedHash({ round, phase, hash }) {
  useEffect(() => {
    if (phase !== "betting") return;
    const entries = Object.entries({ ...hashesSeen(), [round]: hash }).slice(-MOST_HASHES);
    sessionStorage.setItem("casino:hashes", JSON.stringify(Object.fromEntries(entries)));
  }, [round]);
}

async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Each check, as [passed, what it says]. Beyond loopback a browser has no SHA-256 without HTTPS. */
async function check(proof, seen) {
  const { verified, problems } = await api.post("/api/casino/verify", proof);
  const checks = [
    [verified, problems.join("; ") || "The salt and deck give the hash, and deal these cards."],
  ];
  if (crypto.subtle) {
    const same = (await sha256(`${proof.salt}:${proof.deck}`)) === proof.hash;
    checks.push([same, `Your browser works out ${same ? "the same" : "another"} hash by itself.`]);
  }
  if (seen)
    checks.push([
      seen === proof.hash,
      `This tab saw ${seen === proof.hash ? "this" : "another"} hash before the deal.`,
    ]);
  return checks;
}

export function Proof({ round }) {
  const proof = Object.fromEntries(PROOF_KEYS.map((key) => [key, round[key]]));
  const answer = useAnswer(round.deck && (() => check(proof, hashesSeen()[round.round])), [round.round]);
  if (!round.deck) return html`<p class="muted">This round's deck could not be read, so it has no proof.</p>`;
  const file = () =>
    JSON.stringify({ proof_version: round.proof_version, round: round.round, ...proof }, null, 2);
  return html`
    <h3>Fairness proof</h3>
    <${ErrorText} error=${answer.error} />
    <div role="status">
      ${answer.data?.map(([passed, text]) => html`<p><b class=${passed ? "gain" : "loss"}>${passed ? "✓" : "✕ Failed:"}</b> ${text}</p>`)}
    </div>
    <dl class="facts">
      <dt>Hash</dt><dd class="mono">${round.hash}</dd>
      <dt>Salt</dt><dd class="mono">${round.salt}</dd>
      <dt>Deck</dt><dd class="casino-whole-deck"><${Cards} cards=${round.deck} size="small" /></dd>
    </dl>
    <p class="hint">The hash is SHA-256 of salt:deck. One card is burned; then player, dealer, player, dealer and the board.</p>
    <div class="row tight">
      <${Button} small onClick=${() => saveFile(`round-${round.round}.json`, file())}
        title="For railbird casino verify FILE">Download the proof<//>
      <${CopyButton} small text=${() => `printf %s '${round.salt}:${round.deck}' | sha256sum`}>Copy a command that checks it<//>
    </div>
  `;
}
