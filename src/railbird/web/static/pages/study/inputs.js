// Asking the server, and the fields that several sections share.

import { api, useAnswer } from "../../lib/api.js";
import { html } from "../../lib/html.js";
import { useQuery } from "../../lib/route.js";
import { Button } from "../../lib/ui/button.js";
import { allRead, NumberField, useLastNumber } from "../../lib/ui/number-field.js";

export const TYPING = { delay: 150 };

/**
 * A section's inputs, kept in the address as `section.name` so that none disturbs another's.
 * Gives their values, `set`, and `field(name)` to spread on a control. Probabilities are in per cent, as typed.
 */
export function useInputs(section, defaults) {
  const prefixed = (inputs) =>
    Object.fromEntries(Object.entries(inputs).map(([name, value]) => [`${section}.${name}`, value]));
  const [all, setAll] = useQuery(prefixed(defaults));
  const query = Object.fromEntries(Object.keys(defaults).map((name) => [name, all[`${section}.${name}`]]));
  const set = (changes, options) => setAll(prefixed(changes), options);
  return {
    query,
    set,
    field: (name) => ({ value: query[name], onChange: (value) => set({ [name]: value }) }),
  };
}

/** Each of `examples` is [name, inputs]. Back undoes one. */
export const Examples = ({ examples, set }) => html`
  <div class="row tight" role="group" aria-label="Examples">
    ${examples.map(([name, inputs]) => html`<${Button} small onClick=${() => set(inputs, { push: true })}>${name}<//>`)}
  </div>
`;

/** The answer of a route to `body`, which its data keeps as `asked`. A false `body` asks nothing, and NaN in it waits. */
export function useStudy(path, body, options) {
  const ask = async (signal) => ({ ...(await api.post(`/api/study/${path}`, body, signal)), asked: body });
  return useAnswer(body && ask, [path, body], { ...options, wait: !allRead(...Object.values(body || {})) });
}

export const useReference = (name) => useAnswer(() => api.get(`/api/study/reference/${name}`), [name]);

/** Gives the error to the field that it names: `for(name)`, and `general` if it names none of `subjects`. */
export function placeError(error, subjects) {
  const named = subjects.find((subject) => error?.subject === subject || error?.message.startsWith(subject));
  return { for: (subject) => (subject === named ? error : null), general: named ? null : error };
}

export const inPercent = (share) => +(100 * share).toFixed(2);

/** With `upTo`, a slider that reaches so far in round steps; more can be typed. */
export function AmountField({ upTo: reach, min = 0.01, ...rest }) {
  const upTo = useLastNumber(reach);
  const step = Math.max(10 ** Math.floor(Math.log10((upTo || 100) / 100)), 0.01);
  const slider = upTo && { min: min && step, max: upTo };
  return html`<${NumberField} min=${min} max=${1e9} step=${step} slider=${slider} ...${rest} />`;
}

export const PercentField = (props) =>
  html`<${NumberField} kind="percent" min=${0} max=${100} step=${0.5} slider=${{}} ...${props} />`;

export const CallersField = (props) =>
  html`<${NumberField} label="Callers" kind="count" min=${1} max=${9} slider=${{}} ...${props} />`;
