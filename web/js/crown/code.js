// The screws as the digits of a Gray code's word, and that word's place in the code.
import { byId, make } from "../dom.js";

/** @import { Crown } from "../../pkg/puzzle_web.js" */

/**
 * Gives each screw a digit between two buttons. They are kept while they fit, as is their focus.
 * @param {Crown} game
 * @param {string | undefined} hinted
 * @param {(move: string) => void} play
 */
export function drawDigits(game, hinted, play) {
  const [digits, screws, levels] = [byId("digits", HTMLElement), game.screws(), game.levels()];
  if (digits.children.length !== screws.length) {
    const button = (/** @type {string} */ move, /** @type {string} */ sign) =>
      Object.assign(make("button", { "aria-label": move }, sign), { onclick: () => play(move) });
    const digit = (/** @type {string} */ screw) => {
      const level = make("span", {}, make("small", {}, screw), " ", make("b"));
      return make("div", {}, button(`${screw} out`, "▲"), level, button(`${screw} in`, "▼"));
    };
    digits.replaceChildren(...screws.toReversed().map(digit));
  }
  digits.querySelectorAll("b").forEach((digit, at) => {
    digit.textContent = String(levels.at(-1 - at));
  });
  const legal = game.moves().map(({ text }) => text);
  for (const button of digits.querySelectorAll("button")) {
    button.classList.toggle("blocked", !legal.includes(button.ariaLabel ?? ""));
    button.classList.toggle("hinted", button.ariaLabel === hinted);
  }
}

/** @param {Crown} game */
export function drawPlace(game) {
  const { code, word, rank, remaining } = game.place();
  const [place, total] = [rank + 1, rank + remaining + 1].map((n) => n.toLocaleString("en"));
  const before = game.moves().find(({ onward }) => !onward);
  const after = `is word ${place} of ${total} in the ${code} Gray code`;
  const text = ` ${after}${before ? `, and follows ${before.word}` : ""}.`;
  byId("place", HTMLElement).replaceChildren(make("b", {}, word), text);
  Object.assign(byId("progress", HTMLProgressElement), { max: rank + remaining, value: rank });
}
