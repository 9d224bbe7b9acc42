// The saved scenarios, run again after every edit.

import { api, saveFile, useAction, useAnswer, useSaved } from "../../../lib/api.js";
import { capital, plural } from "../../../lib/format.js";
import { html } from "../../../lib/html.js";
import { address, useQuery } from "../../../lib/route.js";
import { Reasons } from "../../../lib/strategy/advice.js";
import { Button } from "../../../lib/ui/button.js";
import { Dialog } from "../../../lib/ui/dialogs.js";
import { TextField, Toggle } from "../../../lib/ui/fields.js";
import { Empty } from "../../../lib/ui/layout.js";
import { Answered, Badge, ErrorText, Loading } from "../../../lib/ui/status.js";
import { useState } from "../../../vendor/preact-hooks.js";
import { ConfirmDelete, freeName, readUpload, UploadButton } from "../files.js";

const ABOUT =
  "A scenario is a hand with the actions that you expect. Upload or paste some, or save a spot on the Advisor page. " +
  "They run again after every edit.";
const EXAMPLE = `# A set raises a bet on a dry flop.
[table]
sblind = 1
bblind = 2
gtype = NL
balances = Ana 200, Ben 200, Bot 200

[preflop]
Hand = 6s, 6d
Actions = Ana S, Ben B, Bot can FCRA do (C, R), Ana F, Ben C

[flop]
Cards = Kc, 6h, 2d
Actions = Ben R 10, Bot can FCRA do R
`;

const Decision = ({ decision: { line, street, expected, actual, passed, reasons } }) => html`
  <div class="stack tight">
    <p>
      <b class=${passed ? "gain" : "loss"}>${passed ? "✓" : "✗"}</b> ${capital(street)}, line ${line}:
      expected <code>${expected}</code>, got <code>${actual}</code>
    </p>
    <${Reasons} reasons=${passed ? reasons.slice(0, 1) : reasons} />
  </div>
`;

function Result({ result, text, onEdit, onExport, onDelete }) {
  const { name, description, passed, refusal, decisions, warnings, unreached } = result;
  const [kind, verdict] = passed ? ["good", "Pass"] : refusal ? ["warning", "Refused"] : ["bad", "Fail"];
  const about = description !== name && description;
  return html`<details class="lab-scenario" open=${!passed}>
    <summary><${Badge} kind=${kind}>${verdict}<//> <b>${name}</b> <span class="muted">${about}</span></summary>
    <div class="stack tight">
      ${refusal && html`<${ErrorText} error=${`Line ${refusal.line}: ${refusal.reason}`} />`}
      ${decisions.map((decision) => html`<${Decision} decision=${decision} />`)}
      ${unreached > 0 && html`<p class="hint">${plural(unreached, "later decision")} not reached.</p>`}
      ${warnings.map(({ line, reason }) => html`<p class="hint">Warning, line ${line}: ${reason}</p>`)}
      <div class="row tight">
        <${Button} small onClick=${onEdit}>Edit<//>
        ${!refusal && html`<a class="button small" href=${address("advisor", { hand: text })}>Open in the Advisor</a>`}
        <${Button} small onClick=${onExport}>Export<//>
        <${Button} small kind="danger" onClick=${onDelete}>Delete<//>
      </div>
    </div>
  </details>`;
}

/** For a pasted scenario, or with `item` a saved one. */
function ScenarioDialog({ item, names, onSave, onClose }) {
  const [name, setName] = useState(item?.name ?? freeName("Scenario", names));
  const [text, setText] = useState(item?.text ?? "");
  const saving = useAction();
  const taken = name.trim() !== item?.name && names.includes(name.trim());
  const save = () => saving.run(() => onSave(name.trim(), text).then(onClose));
  return html`<${Dialog} title=${item ? "Edit a scenario" : "Paste a scenario"} onClose=${onClose}>
    <${TextField} label="Scenario text" rows="14" value=${text} onChange=${setText} placeholder=${EXAMPLE} />
    <${TextField} label="Name" value=${name} onChange=${setName}
      error=${taken && "You have a scenario of that name."} />
    <${ErrorText} error=${saving.error} />
    <div class="row">
      <${Button} kind="primary" disabled=${taken || !name.trim() || !text.trim()} onClick=${save}>Save and run<//>
    </div>
  <//>`;
}

export function Scenarios({ draft }) {
  const saved = useSaved("scenarios");
  const [options, setOptions] = useQuery({ strict: false, raise_to: false });
  const [asking, setAsking] = useState(null);
  const action = useAction();
  const asked = { text: draft.valid.text, ...options };
  const run = (signal) => api.post("/api/lab/scenarios", asked, signal);
  const answer = useAnswer(saved.items.length > 0 && run, [asked, saved.items]);
  const names = saved.items.map(({ name }) => name);
  const close = () => setAsking(null);

  async function bringIn(uploads) {
    const [taken, problems] = [[...names], []];
    for (const upload of uploads) {
      try {
        const { name, text } = await readUpload(upload);
        taken.push(freeName(name, taken));
        await saved.save(taken.at(-1), text);
      } catch (error) {
        problems.push(error.message);
      }
    }
    if (problems.length) throw new Error(problems.join("\n"));
  }

  function row(result) {
    const item = saved.items.find(({ name }) => name === result.name);
    return (
      item &&
      html`<${Result} key=${item.name} result=${result} text=${item.text}
      onEdit=${() => setAsking({ edit: true, item })}
      onExport=${() => saveFile(`${item.name}.txt`, item.text)} onDelete=${() => setAsking({ item })} />`
    );
  }
  const report = ({ passed, failed, scenarios }) => html`
    <h2 role="status">${passed} passed, ${failed} failed</h2>
    <div>${scenarios.toSorted((a, b) => a.passed - b.passed).map(row)}</div>`;

  if (!saved.ready) return html`<${Loading} />`;
  return html`<div class="row">
      <${UploadButton} label="Scenario files" multiple
        onFiles=${(uploads) => action.run(() => bringIn(uploads))}>Upload<//>
      <${Button} small onClick=${() => setAsking({ edit: true })}>Paste<//>
      <${Toggle} label="Refuse illegal poker" value=${options.strict} onChange=${(strict) => setOptions({ strict })} />
      <${Toggle} label="R 6 means raise to 6" value=${options.raise_to}
        onChange=${(raise_to) => setOptions({ raise_to })} />
    </div>
    <${ErrorText} error=${action.error ?? saved.error} />
    ${
      saved.items.length
        ? html`<${Answered} answer=${answer}>${report}<//>`
        : html`<${Empty} title="No scenarios yet" text=${ABOUT}>
          <${Button} kind="primary"
            onClick=${() => action.run(() => saved.save("A set raises", EXAMPLE))}>Add an example<//>
        <//>`
    }
    ${
      asking?.edit &&
      html`<${ScenarioDialog} item=${asking.item} names=${names} onSave=${saved.save}
      onClose=${close} />`
    }
    ${
      asking &&
      !asking.edit &&
      html`<${ConfirmDelete} name=${asking.item.name} onClose=${close}
      onDelete=${() => action.run(() => saved.remove(asking.item.name))} />`
    }`;
}
