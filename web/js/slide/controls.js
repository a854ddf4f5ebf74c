// From presses and arrows on a sliding board to moves.
import { nameOf } from "./looks.js";
import { sentence } from "../words.js";

/** @import { Way } from "../dom.js" */
/** @import { Slide } from "../../pkg/puzzle_web.js" */
/** @import { Board } from "./board.js" */
/** @typedef {{ move: string } | { refusal: string } | { chosen: number }} Intent */

/**
 * A tile with one move makes it. One with several is chosen, and then a blank.
 * @param {Slide} game
 * @param {number} cell
 * @param {number | undefined} chosen
 * @returns {Intent}
 */
export function pressed(game, cell, chosen) {
  const moves = game.moves();
  const token = game.tokens()[cell];
  const meant = moves.filter(({ from, to }) => from === cell || (from === chosen && to === cell));
  if (meant.length === 1) return { move: meant[0].text };
  if (meant.length > 1) return { chosen: cell };
  if (token === 0) return { refusal: "That is a blank. Choose a tile to move into it." };
  const near = game.steps() === "knight" ? "a knight’s move from it" : "next to it";
  return { refusal: sentence(`${nameOf(game, token)} cannot move: no blank is ${near}`) };
}

/**
 * Where a way names one move, an arrow makes it. Otherwise it takes the focus to the next tile
 * that can move.
 * @param {Slide} game
 * @param {Board} board
 * @param {Way} way
 * @returns {Intent | undefined}
 */
export function steered(game, board, way) {
  const moves = game.moves();
  if (slidesByArrows(game)) {
    const move = moves.find(({ from, to }) => board.beside(from, way) === to);
    if (move) board.focus(move.from);
    return move ? { move: move.text } : { refusal: "No tile can slide that way." };
  }
  const movable = moves.map(({ from }) => from).sort((a, b) => a - b);
  const next =
    way[0] + way[1] > 0
      ? (movable.find((cell) => cell > board.focused) ?? movable.at(0))
      : (movable.findLast((cell) => cell < board.focused) ?? movable.at(-1));
  if (next !== undefined) board.focus(next);
  return undefined;
}

/** @param {Slide} game */
export function slidesByArrows(game) {
  return game.steps() === "side" && game.tokens().filter((token) => token === 0).length === 1;
}
