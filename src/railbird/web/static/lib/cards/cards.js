// Playing cards and chips. A card is text such as "Ah".

import { useState } from "../../vendor/preact-hooks.js";
import { amount } from "../format.js";
import { classes, html } from "../html.js";
import { moveInGrid } from "../keys.js";
import { Button } from "../ui/button.js";
import { Dialog } from "../ui/dialogs.js";
import { Field } from "../ui/fields.js";

export const RANKS = "AKQJT98765432";
export const SUITS = "shdc";
export const SUIT_SYMBOLS = { s: "♠\ufe0e", h: "♥\ufe0e", d: "♦\ufe0e", c: "♣\ufe0e" };
const SUIT_NAMES = { s: "spades", h: "hearts", d: "diamonds", c: "clubs" };
const RANK_NAMES = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };

export const cardName = (card) => `${RANK_NAMES[card[0]] ?? card[0]} of ${SUIT_NAMES[card[1]]}`;

/** The cards in what was typed so far, only for drawing them: the server is what reads and checks it. */
export const cardsIn = (text) =>
  [...text.replaceAll("10", "T").matchAll(/([2-9tjqka])([shdc♠♥♦♣])/gi)].map(
    ([, rank, suit]) => rank.toUpperCase() + (SUITS["♠♥♦♣".indexOf(suit)] ?? suit.toLowerCase()),
  );

/** `card` null is face down, and undefined an empty place. `size` is "small" or "large". */
export function Card({ card, size, best, dim }) {
  const look = classes("card", size, best && "best", dim && "dim");
  if (card === undefined) return html`<span class=${`${look} slot`} aria-hidden="true" />`;
  if (card === null) return html`<span class=${`${look} back`} role="img" aria-label="face-down card" />`;
  return html`<span class=${`${look} suit-${card[1]}`} role="img" aria-label=${cardName(card)} data-card=${card}>
    <b>${card[0] === "T" ? "10" : card[0]}</b><i>${SUIT_SYMBOLS[card[1]]}</i>
  </span>`;
}

/** A row of `cards`, filled up to `places`. Given `best`, those stand out and the others fade. */
export function Cards({ cards, size, places = 0, best }) {
  const list = typeof cards === "string" ? cardsIn(cards) : (cards ?? []);
  return html`<span class=${classes("cards", size)}>
    ${Array.from({ length: Math.max(places, list.length) }, (_, at) => {
      const [card, marked] = [list[at], best?.includes(list[at])];
      return html`<${Card} key=${`${at}${card}`} card=${card} size=${size} best=${marked} dim=${best && card && !marked} />`;
    })}
  </span>`;
}

/** The deck as 4 by 13 buttons. Those `used` elsewhere cannot be picked. */
export function CardPicker({ label = "Cards", picked = [], used = [], onPick }) {
  const [focus, setFocus] = useState("As");
  return html`<div class="deck" role="group" aria-label=${label} onKeyDown=${(event) => moveInGrid(event, 13)}>
    ${[...SUITS].flatMap((suit) =>
      [...RANKS].map((rank) => {
        const card = rank + suit;
        const taken = used.includes(card) && !picked.includes(card);
        return html`<button type="button" class=${`suit-${suit}`} aria-label=${cardName(card)} aria-pressed=${picked.includes(card)}
          aria-disabled=${taken} tabindex=${card === focus ? 0 : -1} onFocus=${() => setFocus(card)} onClick=${() => taken || onPick(card)}>
          <b>${rank}</b><i>${SUIT_SYMBOLS[suit]}</i>
        </button>`;
      }),
    )}
  </div>`;
}

/** Up to `most` cards, typed or picked. `value` is the text. */
export function CardField({
  label,
  hint,
  error,
  value,
  onChange,
  most,
  places = most,
  used = [],
  placeholder,
}) {
  const [picking, setPicking] = useState(false);
  const cards = cardsIn(value);
  function pick(card) {
    const next = cards.includes(card)
      ? cards.filter((each) => each !== card)
      : [...cards.slice(0, most - 1), card];
    onChange(next.join(""));
    if (next.length === most) setPicking(false);
  }
  return html`<${Field} ...${{ label, hint, error }} class="card-field">
      ${(attributes) => html`<div class="row nowrap tight">
        <button type="button" class="bare" aria-label=${`Pick: ${label}`} onClick=${() => setPicking(true)}>
          <${Cards} cards=${cards.slice(0, 10)} places=${Math.min(places, 5)} />
        </button>
        <input ...${attributes} value=${value} placeholder=${placeholder} autocomplete="off" autocapitalize="off" spellcheck=${false}
          onInput=${(event) => onChange(event.currentTarget.value)} />
      </div>`}
    <//>
    ${
      picking &&
      html`<${Dialog} title=${label} onClose=${() => setPicking(false)}>
      <${CardPicker} picked=${cards} used=${used} onPick=${pick} />
      <div class="row"><${Button} kind="primary" onClick=${() => setPicking(false)}>Done<//><${Button} onClick=${() => onChange("")}>Clear<//></div>
    <//>`
    }`;
}

/** One chip. `tint`, from 0 to 4, picks its colour. */
export const Chip = ({ label, tint = 0, size }) =>
  html`<span class=${classes("chip", `tint-${tint}`, size)}><span>${label}</span></span>`;

/** A small pile beside its amount; it grows with `value` in `unit`s. */
export function Pile({ value, unit = 1, text = amount(value) }) {
  const height = Math.min(Math.max(Math.ceil(Math.log(value / unit + 1) / Math.log(3)), 1), 5);
  return html`<span class="pile">
    <span class="chips" aria-hidden="true">${Array.from({ length: height }, (_, at) => html`<${Chip} tint=${height - 1 - at} size="tiny" />`)}</span>
    <b>${text}</b>
  </span>`;
}
