// Whatever may take long. Only the worker runs these, and they return plain data.
import { Guide, Riddle, Slide, readPosition } from "../pkg/puzzle_web.js";

/** @import { Setup as SlideSetup } from "./slide/page.js" */
/** @import { Setup as RiddleSetup } from "./hourglass/page.js" */

/**
 * A guide outlives a request, since only hints from one plan are sure to end at the goal.
 * @type {{ key: string, guide: Guide } | undefined}
 */
let kept;

/** @param {SlideSetup} setup */
function guideOf(setup) {
  const key = JSON.stringify(setup);
  if (kept?.key !== key) {
    kept?.guide.free();
    kept = { key, guide: new Guide(new Slide(setup.board, setup.goal, setup.start, setup.pipes)) };
  }
  return kept.guide;
}

/** @param {RiddleSetup} setup */
function riddleOf({ glasses, target, preparation }) {
  return new Riddle(glasses, target, preparation);
}

export const searches = {
  /** @param {{ board: string, goal: string, text: string }} written */
  verdict(written) {
    const reading = readPosition(written.board, written.goal, written.text);
    const { board, start, cells, solvable, reason, otherGoals, warnings } = reading;
    return { board, start, cells, solvable, reason, otherGoals, warnings };
  },

  /** @param {{ setup: SlideSetup, tokens: Uint32Array }} position */
  hint({ setup, tokens }) {
    const guide = guideOf(setup);
    return { move: guide.hint(tokens), left: guide.movesLeft() };
  },

  /** @param {{ setup: SlideSetup, tokens: Uint32Array }} position */
  solution({ setup, tokens }) {
    const { moves, optimal } = guideOf(setup).solve(tokens);
    return { moves, optimal };
  },

  /** @param {RiddleSetup} setup */
  obstacle(setup) {
    return riddleOf(setup).obstacle();
  },

  /** @param {{ setup: RiddleSetup, objective: string }} question */
  plan({ setup, objective }) {
    const { optimal, steps, flips, lines, chart, moves } = riddleOf(setup).plan(objective);
    return { optimal, steps, flips, lines, chart, moves };
  },
};
