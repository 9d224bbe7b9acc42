// Asking for advice, and the panel that shows it.

import { api, useAnswer, useJob } from "../../lib/api.js";
import { html } from "../../lib/html.js";
import { Advice } from "../../lib/strategy/advice.js";
import { useStrategies } from "../../lib/strategy/strategies.js";
import { Button } from "../../lib/ui/button.js";
import { Select } from "../../lib/ui/fields.js";
import { Panel } from "../../lib/ui/layout.js";
import { Answered, JobProgress } from "../../lib/ui/status.js";
import { useState } from "../../vendor/preact-hooks.js";
import { ofRivals, USUAL } from "./inputs.js";
import { ScenarioDialog } from "./scenario.js";

const STUDIED = "advisor:studied";
const shortName = (strategy) => strategy.replace(/^saved:/, "");

/**
 * As `useAnswer`, for `spot` if there is one. `source` is the answer that gave `scene`; nothing is asked while it is
 * stale. After `study()` the data is from the tracker's reading of the opponents, until the question changes.
 */
export function useAdvice(spot, scene, query, source) {
  const question = spot && { ...spot, ranges: ofRivals(query.range, scene), strategy: query.strategy };
  const ask = (signal) => api.post("/api/advisor/advice", question, signal);
  const answer = useAnswer(question && ask, [question], { delay: 60, wait: source.stale });
  const work = useJob("advice");
  const tracked = question && { ...question, names: spot.setup ? ofRivals(query.name, scene) : {} };
  const isStudied = sessionStorage.getItem(STUDIED) === JSON.stringify(tracked);
  async function study() {
    work.clear();
    sessionStorage.setItem(STUDIED, JSON.stringify(tracked));
    await work.start(() => api.post("/api/advisor/tracked-advice", tracked));
  }
  const read = isStudied && work.job?.state === "done" ? work.job.result : null;
  const canStudy = question && !read && (spot.hand || Object.keys(tracked.names).length > 0);
  return {
    ...answer,
    data: read ?? answer.data,
    loading: answer.loading || (Boolean(question) && source.loading && !source.error),
    spot,
    isRead: Boolean(read),
    work: { ...work, error: isStudied && work.error },
    study: canStudy && study,
  };
}

function Opponents({ advice }) {
  const known = advice.data.ranges.filter(({ hands_seen }) => hands_seen > 0).map(({ name }) => name);
  const read = known.length
    ? `Read from your tracker: ${known.join(", ")}.`
    : "Your tracker knows none of these opponents.";
  return html`
    <div class="row apart">
      <p class="hint">${advice.isRead ? read : "The opponents are taken for strangers."}</p>
      ${advice.study && !advice.work.running && html`<${Button} small onClick=${advice.study}>Read them from the tracker<//>`}
    </div>
    <${JobProgress} work=${advice.work} label="Reading their hands" />
  `;
}

/** `children` stand in for advice while there is no spot. With `quiet`, the error is shown elsewhere. */
export function AdvicePanel({ advice, query, set, quiet, children }) {
  const [saving, setSaving] = useState(false);
  const names = useStrategies().map(({ name }) => name);
  const options = [...new Set([...names, query.strategy])].map((name) => [name, shortName(name)]);
  const adviser = query.strategy === USUAL.strategy ? undefined : shortName(query.strategy);
  const save = html`<${Button} small disabled=${!advice.data || advice.stale} onClick=${() => setSaving(true)}>
    Save as scenario
  <//>`;
  return html`<${Panel} title="Advice" actions=${save}>
    ${children}
    ${
      advice.spot &&
      html`
      <${Answered} answer=${{ ...advice, error: quiet ? null : advice.error }}>
        ${(data) => html`<${Advice} advice=${data} adviser=${adviser} /><${Opponents} advice=${advice} />`}
      <//>
      <${Select} label="Whose action and reasons" value=${query.strategy} options=${options}
        onChange=${(strategy) => set({ strategy })} />
    `
    }
    ${saving && advice.data && html`<${ScenarioDialog} spot=${advice.spot} advice=${advice.data} onClose=${() => setSaving(false)} />`}
  <//>`;
}
