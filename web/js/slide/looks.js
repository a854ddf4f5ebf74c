// How tokens and edges look, and what they are called.
import { make } from "../dom.js";

/** @import { Slide, Spot } from "../../pkg/puzzle_web.js" */

const WAYS = ["up", "right", "down", "left"];
const COLOURS = ["red", "yellow", "green", "blue"];

/**
 * @param {Slide} game
 * @param {number} token
 */
export function nameOf(game, token) {
  const pipe = game.pipe(token);
  if (!pipe) return token === 0 ? "blank" : String(token);
  const ways = Array.from(pipe.ways, (way) => WAYS[way]);
  return `${COLOURS[pipe.colour]} pipe (open ${ways.join("-")})`;
}

/**
 * @param {Slide} game
 * @param {number} token
 */
export function faceOf(game, token) {
  const pipe = game.pipe(token);
  if (!pipe) return make("span", { style: `--digits: ${String(token).length}` }, String(token));
  const arms = Array.from(pipe.ways, (way) => make("i", { style: `--way: ${way}` }));
  return make(
    "span",
    { class: `${COLOURS[pipe.colour]} ${arms.length < 2 ? "valve" : ""}` },
    ...arms,
  );
}

/**
 * A line for each edge of a board of this size, in squares.
 * @param {Spot[]} spots
 * @param {number} width
 * @param {number} height
 */
export function edgesOf(spots, width, height) {
  const lines = spots.flatMap(({ x, y, neighbours }) =>
    Array.from(neighbours, (other) => `M${x} ${y}L${spots[other].x} ${spots[other].y}`),
  );
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", `-0.5 -0.5 ${width} ${height}`);
  svg.ariaHidden = "true";
  path.setAttribute("d", lines.join(""));
  svg.append(path);
  return svg;
}
