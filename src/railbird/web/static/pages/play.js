// Play: a table against bots or clones. The game lives on the server, and the address names it.

import { html } from "../lib/html.js";
import { useQuery } from "../lib/route.js";
import { Game } from "./play/game.js";
import { Lobby } from "./play/lobby.js";

const USUAL = {
  game: "",
  opponent: ["tag", "lag", "rock", "station", "fish"],
  blinds: "1/2",
  structure: "no-limit",
  stack: 100,
  name: "Human",
  track: false,
  seed: -1,
  coach: true,
  hud: true,
  pace: "normal",
};

export default function Play() {
  const [query, set] = useQuery(USUAL);
  return html`<${query.game ? Game : Lobby} key=${query.game} query=${query} set=${set} />`;
}
