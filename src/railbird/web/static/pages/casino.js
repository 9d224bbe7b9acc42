// The Casino page: the lobby, or the table that the address names.

import { html } from "../lib/html.js";
import { useQuery } from "../lib/route.js";
import { useLayoutEffect } from "../vendor/preact-hooks.js";
import { Lobby } from "./casino/lobby.js";
import { Room } from "./casino/room.js";
import { useSettings } from "./casino/storage.js";

export default function Casino({ app }) {
  const [query, setQuery] = useQuery({ table: "", panel: "", host: "" });
  const [settings, change] = useSettings();
  // The host's secret leaves the address at once, so that a copied link does not pass it on.
  useLayoutEffect(() => {
    if (!query.host) return;
    change({ hostToken: query.host.slice(0, 200) });
    setQuery({ host: "" });
  }, [query.host]);
  if (!query.table) return html`<${Lobby} app=${app} settings=${settings} change=${change} />`;
  return html`<${Room} key=${query.table} name=${query.table} app=${app} settings=${settings} change=${change}
    panel=${query.panel} openPanel=${(panel) => setQuery({ panel })} />`;
}
