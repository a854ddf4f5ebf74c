// The library's picture of the glasses, with a button for each.
import { byId, make, motion, picture } from "../dom.js";

/** @import { Riddle } from "../../pkg/puzzle_web.js" */

const shelf = byId("shelf", HTMLElement);
const buttons = byId("glasses", HTMLElement);

/**
 * @param {Riddle} game
 * @param {string | undefined} move The move that led here, which is shown in motion.
 * @param {(move: string) => void} play
 */
export function drawShelf(game, move, play) {
  const [before, svg] = [sandOf(shelf), picture(game.picture())];
  shelf.replaceChildren(svg);
  svg.querySelectorAll("[data-glass]").forEach((glass, index) => {
    glass.addEventListener("click", () => play(String(index)));
    if (move !== String(index)) return;
    const timing = { duration: motion(350), easing: "ease-in-out" };
    glass.firstElementChild?.animate({ rotate: ["-180deg", "0deg"] }, timing);
  });
  if (move === "wait") {
    sandOf(svg).forEach((layer, at) => layer.animate([before[at], layer].map(shape), motion(900)));
  }

  // The buttons are kept, as is their focus.
  const glasses = game.glasses();
  while (buttons.children.length > glasses.length) buttons.lastChild?.remove();
  const captions = [...svg.querySelectorAll("[data-glass] + text")];
  glasses.forEach(({ name, turned }, index) => {
    const button = buttons.querySelectorAll("button")[index] ?? buttons.appendChild(make("button"));
    button.textContent = `Turn ${name}`;
    button.ariaPressed = String(turned);
    button.onclick = () => play(String(index));
  });
  const sand = captions.map((caption) => caption.textContent?.trim()).join("; ");
  byId("sand", HTMLElement).textContent = sand;
}

/** @param {Element} root */
function sandOf(root) {
  return [...root.querySelectorAll("[data-glass] rect")];
}

/** @param {Element} layer */
function shape(layer) {
  return { y: `${layer.getAttribute("y")}px`, height: `${layer.getAttribute("height")}px` };
}
