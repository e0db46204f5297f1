// Whole messages, as in nexus.language: _("{name} is too large.", { name }). The first argument is a plain literal.

/** @type {Words} */
const known = { language: "en", messages: {} };

/** @param {Words} words */
export function learn({ language, messages }) {
  if (language !== known.language) known.messages = {};
  known.language = language;
  Object.assign(known.messages, messages);
}

/**
 * @param {string} text
 * @param {Record<string, unknown>} values
 */
const filled = (text, values) => text.replace(/\{(\w+)\}/g, (_place, name) => String(values[name]));

/**
 * @param {string} text
 * @param {Record<string, unknown>} [values]
 */
export function _(text, values = {}) {
  const translation = known.messages[text];
  return filled(typeof translation === "string" ? translation : text, values);
}

/**
 * A message whose form depends on a count, which fills the place `{n}`.
 * @param {string} one
 * @param {string} many
 * @param {number} n
 * @param {Record<string, unknown>} [values]
 */
export function ngettext(one, many, n, values = {}) {
  const forms = known.messages[`${one}\0${many}`];
  const form = typeof forms === "object" ? forms[new Intl.PluralRules(known.language).select(n)] : undefined;
  return filled(form ?? many, { n, ...values });
}

/** @type {Record<string, Intl.NumberFormat>} Each takes long to make, and a chart has dozens of numbers. */
const formats = {};

/**
 * `1,200` or `−0.5`, with a true minus sign.
 * @param {number} value
 */
export function number(value, decimals = 0) {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  const key = `${known.language} ${decimals}`;
  formats[key] ??= new Intl.NumberFormat(known.language, digits);
  return formats[key].format(Number(value.toFixed(decimals)) + 0).replace("-", "−");
}
