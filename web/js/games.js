// The game in play and those before it, each kept as its setup and its moves.
import { load, save } from "./storage.js";

const MOST_KEPT = 50;

/** @typedef {{ play(move: string): string, isSolved(): boolean, free(): void }} Rules */

/**
 * @template Setup
 * @typedef {object} Entry
 * @property {Setup} setup
 * @property {string[]} moves
 * @property {number} hints
 * @property {boolean} watched Whether a solution was played.
 */

/**
 * @template Setup
 * @template {Rules} Game
 */
export class Games {
  #key;
  #open;
  /** @type {Entry<Setup>[]} */
  #earlier;

  /**
   * @param {string} key Where the games are saved.
   * @param {(setup: Setup) => Game} open
   * @param {() => Setup} first The setup for a new player.
   */
  constructor(key, open, first) {
    this.#key = key;
    this.#open = open;
    this.#earlier = /** @type {Entry<Setup>[]} */ (load(key));
    const { entry, game } = this.#takeEarlier() ?? this.#replay(fresh(first()));
    this.entry = entry;
    this.game = game;
  }

  get hasEarlier() {
    return this.#earlier.length > 0;
  }

  /**
   * Throws, and changes nothing, if the rules forbid the move.
   * @param {string} move
   */
  play(move) {
    const said = this.game.play(move);
    this.entry.moves.push(move);
    return said;
  }

  undo() {
    this.#become(this.#replay({ ...this.entry, moves: this.entry.moves.slice(0, -1) }));
  }

  /**
   * Throws, and changes nothing, if the setup is bad.
   * @param {Setup} setup
   */
  begin(setup) {
    const next = this.#replay(fresh(setup));
    this.keep();
    this.#become(next);
  }

  /** Keeps the game as it stands, to come back to. Those without a move are forgotten first. */
  keep() {
    if (this.#earlier.length >= MOST_KEPT) {
      const unplayed = this.#earlier.findIndex((entry) => !entry?.moves?.length);
      this.#earlier.splice(Math.max(unplayed, 0), 1);
    }
    this.#earlier.push(structuredClone(this.entry));
  }

  /** Returns to the game before. This one, if it was played, goes to the far end of the list. */
  goBack() {
    const [left, before] = [this.entry, this.#takeEarlier()];
    if (!before) return;
    this.#become(before);
    if (left.moves.length > 0) this.#earlier.unshift(left);
  }

  /** Tells whether the browser could store the game. */
  save() {
    return save(this.#key, [...this.#earlier, this.entry]);
  }

  #takeEarlier() {
    while (this.#earlier.length > 0) {
      try {
        return this.#replay(/** @type {Entry<Setup>} */ (this.#earlier.pop()));
      } catch {
        // A damaged game must not hide those before it.
      }
    }
    return undefined;
  }

  /** @param {Entry<Setup>} entry */
  #replay(entry) {
    const game = this.#open(entry.setup);
    for (const move of entry.moves) game.play(move);
    return { entry, game };
  }

  /** @param {{ entry: Entry<Setup>, game: Game }} next */
  #become({ entry, game }) {
    this.game.free();
    this.entry = entry;
    this.game = game;
  }
}

/**
 * @template Setup
 * @param {Setup} setup
 * @returns {Entry<Setup>}
 */
function fresh(setup) {
  return { setup, moves: [], hints: 0, watched: false };
}
