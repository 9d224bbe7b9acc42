// The table's chat.

import { useAction } from "../../../lib/api.js";
import { html } from "../../../lib/html.js";
import { Button } from "../../../lib/ui/button.js";
import { Panel } from "../../../lib/ui/layout.js";
import { Badge, ErrorText } from "../../../lib/ui/status.js";
import { useLayoutEffect, useRef, useState } from "../../../vendor/preact-hooks.js";

// Names are anybody's to choose, so the number and the badge say who it really is.
const Line = ({ line, own }) => html`
  <p class=${own ? "own" : line.role}>
    ${
      line.role === "dealer"
        ? html`<${Badge} kind="warning">Dealer<//>`
        : html`<b><bdi>${line.name}</bdi></b><small class="muted"> #${line.account}</small>`
    }
    ${line.role === "host" && html` <${Badge} kind="good">Host<//>`}
    ${" "}<bdi>${line.text}</bdi>
  </p>
`;

export function Chat({ live }) {
  const [text, setText] = useState("");
  const action = useAction();
  const log = useRef(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current) log.current.scrollTop = log.current.scrollHeight;
  }, [live.chat]);
  function follow({ currentTarget: box }) {
    following.current = box.scrollHeight - box.scrollTop < box.clientHeight + 30;
  }
  function send(event) {
    event.preventDefault();
    if (!text.trim() || action.busy) return;
    following.current = true;
    action.run(async () => {
      await live.ask("say", { text });
      setText((now) => (now === text ? "" : now));
    });
  }
  return html`<${Panel} title="Chat" class="casino-chat" actions=${html`<span class="muted">${live.table.present} here</span>`}>
    <div class="casino-log" ref=${log} role="log" aria-label="Messages" tabindex="0" onScroll=${follow}>
      ${live.chat.map((line) => html`<${Line} key=${line.number} line=${line} own=${line.account === live.seat.account} />`)}
      ${!live.chat.length && html`<p class="muted">Nobody has said anything yet.</p>`}
    </div>
    <${ErrorText} error=${action.error} />
    <form class="row nowrap tight" onSubmit=${send}>
      <input aria-label="Message" placeholder="Say something" maxlength="200" autocomplete="off" value=${text}
        onInput=${(event) => setText(event.currentTarget.value)}
        onKeyDown=${(event) => event.key === "Escape" && event.currentTarget.blur()} />
      <${Button} type="submit" disabled=${!live.online || !text.trim()}>Send<//>
    </form>
  <//>`;
}
