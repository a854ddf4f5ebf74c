// What every puzzle's page has: the buttons, the status line, and the one task that may be running.
import { byId } from "./dom.js";
import { sentence, several } from "./words.js";

/** @import { Games, Rules } from "./games.js" */

/**
 * @typedef {object} Puzzle What a page tells the desk.
 * @property {(move?: string) => void} draw Shows the game, after `move` if it came by just one.
 * @property {() => string} score How the game was won, such as "in 20 moves".
 * @property {(signal: AbortSignal) => Promise<{ moves: string[], said: string }>} solve
 * @property {(move: string) => number} beat The milliseconds that a played move gets.
 * @property {(signal: AbortSignal) => Promise<{ move: string, said: string }>} [hint]
 * @property {(move: string) => boolean} [keepsHint] Whether a hint still holds after the move.
 * @property {() => string} [remark] What to say after each move.
 */

const FRAME_MS = 30;

/**
 * @template Setup
 * @template {Rules} Game
 */
export class Desk {
  #games;
  #puzzle;
  #status = byId("status", HTMLElement);
  #solve = byId("solve", HTMLButtonElement);
  #solveLabel = this.#solve.textContent;
  /** @type {AbortController | undefined} */
  #task;
  /** @type {string[]} What is left of a solution that is playing or paused, last move first. */
  #queue = [];
  /** @type {string | undefined} The move that the hint shows, until the position changes. */
  hinted;

  /**
   * @param {Games<Setup, Game>} games
   * @param {Puzzle} puzzle
   */
  constructor(games, puzzle) {
    this.#games = games;
    this.#puzzle = puzzle;
    const actions = {
      hint: () => this.#hint(),
      solve: () => (this.#task ? this.#pause() : this.#watch()),
      undo: () => this.#change(() => games.undo(), "Undone."),
      restart: () => this.begin(games.entry.setup, "Back at the start."),
      earlier: () => this.#swap(() => games.goBack(), "Here is the game before."),
    };
    for (const [id, act] of Object.entries(actions)) {
      const button = document.getElementById(id);
      button?.addEventListener("click", () => button.ariaDisabled === "true" || act());
    }
  }

  /**
   * @param {string} text
   * @param {"plain" | "refusal" | "busy"} tone
   */
  say(text, tone = "plain") {
    this.#status.textContent = text;
    this.#status.dataset.tone = tone;
  }

  /**
   * Makes the player's move. One that is refused changes nothing but the status line.
   * @param {string} move
   */
  play(move) {
    try {
      const said = sentence(this.#games.play(move));
      const hinted = this.#puzzle.keepsHint?.(move) ? this.hinted : undefined;
      this.#forget();
      this.hinted = hinted;
      this.show(`${said} ${this.#puzzle.remark?.() ?? ""}`.trim(), move);
    } catch (error) {
      this.say(sentence(error), "refusal");
    }
  }

  /**
   * Throws, and changes nothing, if the setup is bad.
   * @param {Setup} setup
   * @param {string} said
   */
  begin(setup, said) {
    const kept = this.#games.entry.moves.length > 0 ? " “Last game” brings the other back." : "";
    this.#swap(() => this.#games.begin(setup), said + kept);
  }

  /**
   * Saves and draws the game.
   * @param {string} [said]
   * @param {string} [move]
   */
  show(said, move) {
    const { entry, game, hasEarlier } = this.#games;
    byId("unsaved", HTMLElement).hidden = this.#games.save();
    this.#puzzle.draw(move);

    const [isSolved, isFresh] = [game.isSolved(), entry.moves.length === 0];
    const off = { hint: isSolved, solve: isSolved && isFresh, undo: isFresh, restart: isFresh };
    // A button that is really disabled would drop the focus.
    for (const [id, isOff] of Object.entries({ ...off, earlier: !hasEarlier })) {
      document.getElementById(id)?.setAttribute("aria-disabled", String(isOff));
    }
    document.body.classList.toggle("won", isSolved);
    if (isSolved) {
      const hints = entry.hints > 0 ? `with ${several(entry.hints, "hint")}` : "all by yourself";
      const how = `${this.#puzzle.score()}, ${entry.watched ? "with the solution played" : hints}`;
      this.say(isFresh ? "This is the goal already." : `Solved ${how}!`);
    } else if (said !== undefined) {
      this.say(said);
    }
  }

  /**
   * Runs a task in place of any other. The solution's button stops it, and so does any move.
   * @param {string} doing
   * @param {(signal: AbortSignal) => Promise<void>} work
   * @param {(error: unknown) => string} failed
   */
  async run(doing, work, failed = sentence) {
    this.#stop();
    const task = (this.#task = new AbortController());
    this.#solve.textContent = "Stop";
    this.say(doing, "busy");
    try {
      await work(task.signal);
    } catch (error) {
      if (!task.signal.aborted) this.say(failed(error), "refusal");
    }
    if (this.#task === task) this.#stop();
  }

  #stop() {
    this.#task?.abort();
    this.#task = undefined;
    this.#solve.textContent = this.#queue.length > 0 ? "Go on" : this.#solveLabel;
  }

  #pause() {
    this.#stop();
    this.say("Stopped.");
  }

  /** Drops all that was meant for the position before. */
  #forget() {
    this.#queue = [];
    this.hinted = undefined;
    this.#stop();
  }

  /**
   * @param {() => void} change
   * @param {string} said
   */
  #change(change, said) {
    change();
    this.#forget();
    this.show(said);
  }

  /**
   * Changes to another game, whose buttons may lie a screen away from the puzzle.
   * @param {() => void} change
   * @param {string} said
   */
  #swap(change, said) {
    this.#change(change, said);
    document.querySelector(".stage")?.scrollIntoView({ block: "nearest" });
  }

  #hint() {
    const work = async (/** @type {AbortSignal} */ signal) => {
      const hint = await this.#puzzle.hint?.(signal);
      if (!this.hinted) this.#games.entry.hints += 1;
      this.hinted = hint?.move;
      this.show(`Hint: ${hint?.said}`);
    };
    this.run("Looking for a hint…", work, (error) => `No hint. ${sentence(error)}`);
  }

  /** Plays a solution from here or, after a win, from the start. */
  #watch() {
    if (this.#games.game.isSolved()) this.begin(this.#games.entry.setup, "");
    const work = async (/** @type {AbortSignal} */ signal) => {
      let said = "Going on.";
      if (this.#queue.length === 0) {
        const solution = await this.#puzzle.solve(signal);
        if (solution.moves.length > 0 && this.#games.entry.moves.length > 0) this.#games.keep();
        this.#queue = solution.moves.toReversed();
        said = solution.said;
      }
      this.hinted = undefined;
      this.show(said);
      while (this.#queue.length > 0 && !signal.aborted) {
        const wait = this.#playFrame();
        await new Promise((resolve) => setTimeout(resolve, wait));
      }
    };
    this.run("Searching…", work);
  }

  /** Plays as many moves as fill a frame, and gives the milliseconds that they take. */
  #playFrame() {
    const speed = Number(byId("speed", HTMLSelectElement).value);
    const played = [];
    let time = 0;
    for (let move; time < FRAME_MS && (move = this.#queue.pop()); played.push(move)) {
      this.#games.play(move);
      time += this.#puzzle.beat(move) / speed;
    }
    this.#games.entry.watched = true;
    if (this.#queue.length === 0) this.#stop();
    this.show(undefined, played.length === 1 ? played[0] : undefined);
    return time;
  }
}
