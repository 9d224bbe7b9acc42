// Numbers for people. A missing one is a dash, and a minus is a real one.
const MISSING = "–";

// Making a format takes far longer than using one.
const formats = new Map();

export function number(value, decimals = 0, { least = decimals, signed = false } = {}) {
  if (value == null || !Number.isFinite(value)) return MISSING;
  const key = `${least} ${decimals} ${signed}`;
  if (!formats.has(key)) {
    const digits = { minimumFractionDigits: least, maximumFractionDigits: decimals };
    formats.set(
      key,
      new Intl.NumberFormat("en-US", { ...digits, signDisplay: signed ? "exceptZero" : "negative" }),
    );
  }
  return formats.get(key).format(value).replace("-", "−");
}

export const signed = (value, decimals = 0) => number(value, decimals, { signed: true });
export const percent = (share, decimals = 1) =>
  share == null ? MISSING : `${number(100 * share, decimals)}%`;

/** Chips or dollars: two decimals, or none for a whole amount. */
export const amount = (value, sign = false) =>
  number(value, 2, { least: Math.abs(value - Math.round(value)) < 0.005 ? 0 : 2, signed: sign });

/** The decimals that an error leaves meaningful. */
export const decimalsFor = (error, exact = 2) =>
  error > 0 ? Math.min(Math.max(-Math.floor(Math.log10(error)), 0), 4) : exact;

/** "gain" or "loss", as a class beside a signed amount. */
export const tone = (value) => (value > 0 ? "gain" : value < 0 ? "loss" : "");

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const plural = (count, word) => `${number(count)} ${word}${count === 1 ? "" : "s"}`;
