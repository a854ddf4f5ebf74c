// A sliding board as rows of buttons. The cells stay in place, and the tiles glide between them.
import { make, motion } from "../dom.js";
import { edgesOf, faceOf, nameOf } from "./looks.js";

/** @import { Way } from "../dom.js" */
/** @import { Slide } from "../../pkg/puzzle_web.js" */
/** @typedef {{ from: number, to: number }} Move */

export class Board {
  #spots;
  #cells;
  /** @type {Uint32Array} */
  #tokens = new Uint32Array();

  /**
   * @param {HTMLElement} element
   * @param {Slide} game
   * @param {(cell: number) => void} press
   */
  constructor(element, game, press) {
    this.#spots = game.spots();
    const width = 1 + Math.max(...this.#spots.map(({ x }) => x));
    const height = 1 + Math.max(...this.#spots.map(({ y }) => y));
    /** @type {HTMLElement[]} */
    const rows = [];
    this.#cells = this.#spots.map(({ x, y, row = 0, column }, cell) => {
      const button = make("button", { tabindex: cell === 0 ? "0" : "-1" });
      button.onclick = () => press(cell);
      button.onfocus = () => this.#rove(cell);
      const place = { role: "gridcell", "aria-colindex": String((column ?? cell) + 1) };
      const box = make("div", { ...place, style: `--x: ${x}; --y: ${y}` }, button);
      box.classList.toggle("odd", column !== undefined && (row + column) % 2 === 1);
      (rows[row] ??= make("div", { role: "row" })).append(box);
      return button;
    });
    const hasPipes = game.tokens().some((token) => game.pipe(token));

    element.className = `${game.steps()} ${hasPipes ? "pipes" : ""}`;
    element.style.cssText = `--width: ${width}; --height: ${height}`;
    element.replaceChildren(...rows.flat());
    if (game.steps() === "lines") element.prepend(edgesOf(this.#spots, width, height));
  }

  /** The cell that has the focus, or -1. */
  get focused() {
    return this.#cells.findIndex((button) => button === document.activeElement);
  }

  /** @param {number} cell */
  focus(cell) {
    this.#cells[cell].focus();
  }

  /**
   * @param {Slide} game
   * @param {{ hinted?: Move, chosen?: number }} marks
   */
  draw(game, { hinted, chosen }) {
    const [before, tokens, moves] = [this.#tokens, game.tokens(), game.moves()];
    const targets = moves.filter(({ from }) => from === chosen).map(({ to }) => to);
    const movable = moves.map(({ from }) => from);
    this.#tokens = tokens;
    this.#cells.forEach((button, cell) => {
      const token = tokens[cell];
      if (token !== before[cell]) button.replaceChildren(...(token ? [faceOf(game, token)] : []));
      const marks = {
        movable: movable.includes(cell),
        home: token !== 0 && token === game.wanted(cell),
        hinted: cell === hinted?.from,
        chosen: cell === chosen,
        target: cell === hinted?.to || targets.includes(cell),
      };
      const shown = Object.entries(marks).flatMap(([mark, isOn]) => (isOn ? [mark] : []));
      button.className = shown.join(" ");
      button.ariaLabel = [nameOf(game, token), this.placeOf(cell), ...shown].join(", ");
    });

    const changed = [...tokens.keys()].filter((cell) => tokens[cell] !== before[cell]);
    const [from, to] = changed.sort((a, b) => tokens[a] - tokens[b]);
    if (changed.length === 2 && tokens[from] === 0) this.#glide({ from, to });
  }

  /**
   * The rows in words.
   * @param {Slide} game
   */
  describe(game) {
    /** @type {string[][]} */
    const rows = [];
    this.#spots.forEach(({ row = 0 }, cell) => {
      (rows[row] ??= []).push(nameOf(game, this.#tokens[cell]));
    });
    return rows.flatMap((names, row) => `Row ${row + 1}: ${names.join(", ")}.`).join(" ");
  }

  /** @param {number} cell */
  placeOf(cell) {
    const { row, column = 0 } = this.#spots[cell];
    return row === undefined ? `cell ${cell + 1}` : `row ${row + 1} column ${column + 1}`;
  }

  /**
   * The nearest cell that way, if any.
   * @param {number} cell
   * @param {Way} way
   */
  beside(cell, [right, down]) {
    const { x, y, row } = this.#spots[cell];
    if (row === undefined) return (cell + right + down + this.#cells.length) % this.#cells.length;
    const distances = this.#spots.map((other) => {
      const ahead = (other.x - x) * right + (other.y - y) * down;
      const aside = (other.x - x) * down + (other.y - y) * right;
      return ahead > 0 && aside === 0 ? ahead : Infinity;
    });
    const least = Math.min(...distances);
    return least < Infinity ? distances.indexOf(least) : undefined;
  }

  /** @param {Move} move */
  #glide({ from, to }) {
    const square = this.#cells[to].offsetWidth;
    const [start, end] = [this.#spots[from], this.#spots[to]];
    const translate = [`${(start.x - end.x) * square}px ${(start.y - end.y) * square}px`, "0 0"];
    const timing = { duration: motion(150), easing: "ease-out" };
    this.#cells[to].firstElementChild?.animate({ translate, zIndex: [2, 2] }, timing);
    if (this.focused === from) this.focus(to);
  }

  /**
   * Makes `cell` the board's one stop for the Tab key.
   * @param {number} cell
   */
  #rove(cell) {
    this.#cells.forEach((button, other) => (button.tabIndex = other === cell ? 0 : -1));
  }
}
