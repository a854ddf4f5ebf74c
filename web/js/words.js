// English.

/**
 * A library's phrase or error, as a sentence.
 * @param {unknown} said
 */
export function sentence(said) {
  const text = said instanceof Error ? said.message : String(said);
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!…]$/.test(text) ? "" : ".");
}

/**
 * @param {number | bigint} count
 * @param {string} noun
 */
export function several(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${Number(count) === 1 ? "" : "s"}`;
}
