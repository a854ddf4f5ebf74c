// The page of the sliding puzzles.
import { Desk } from "../desk.js";
import { byId, fill, onArrow, onSubmit, picture } from "../dom.js";
import { Games } from "../games.js";
import { Slide } from "../libraries.js";
import { search } from "../searcher.js";
import { sentence, several } from "../words.js";
import { Board } from "./board.js";
import { pressed, slidesByArrows, steered } from "./controls.js";
import { nameOf } from "./looks.js";

/** @typedef {{ board: string, goal: string, start: string, pipes: boolean, verdict?: string }} Setup */

/** A larger board gets its verdict, but its tiles would be too small to press. */
const MOST_CELLS = 400;

/** @type {Record<string, string>} */
const RULES = {
  side: "A tile slides into a blank beside it.",
  knight: "A tile jumps into a blank as a chess knight does.",
  lines: "A tile slides along a line into a blank.",
};

const scrambleForm = byId("scramble", HTMLFormElement);
const pasteForm = byId("paste", HTMLFormElement);
const goalButton = byId("goal", HTMLButtonElement);
const verdictLine = byId("verdict", HTMLElement);

const games = new Games(
  "puzzles.slide",
  (/** @type {Setup} */ { board, goal, start, pipes }) => new Slide(board, goal, start, pipes),
  () => scrambled("manda", false),
);
const desk = new Desk(games, { draw, score, hint, solve, beat: () => 280 });

/** @type {{ setup: Setup, board: Board }} */
let laid = lay();
/** @type {number | undefined} A tile that waits for its blank to be chosen. */
let chosen;

/**
 * @param {string} board
 * @param {boolean} pipes
 * @returns {Setup}
 */
function scrambled(board, pipes) {
  return { board, goal: "last", start: Slide.scramble(board, Math.random() * 2 ** 32), pipes };
}

/** Shows all that depends only on the setup. */
function lay() {
  const { game, entry } = games;
  const { setup } = entry;
  const aim = setup.pipes ? "Join the pipes, as shown." : "Put the tiles in order, as shown.";
  byId("aim", HTMLElement).textContent = `${aim} ${RULES[game.steps()]}`;
  goalButton.replaceChildren(picture(game.goalPicture()));
  const wanted = Array.from(game.tokens(), (_, cell) => {
    const token = game.wanted(cell);
    return token === undefined ? "any" : nameOf(game, token);
  });
  goalButton.ariaLabel = `The goal: ${wanted.join(", ")}`;
  byId("keys", HTMLElement).textContent = slidesByArrows(game)
    ? "Arrows slide a tile. With Shift they look around the board."
    : "Arrows choose a tile, and Enter moves it. With Shift they look around the board.";
  verdictLine.textContent = setup.verdict ?? "";
  if (!setup.verdict) fill(scrambleForm, { board: setup.board, pipes: setup.pipes });

  const element = byId("board", HTMLElement);
  const hadFocus = element.contains(document.activeElement);
  const board = new Board(element, game, (cell) => obey(pressed(games.game, cell, chosen)));
  if (hadFocus) board.focus(0);
  return { setup, board };
}

function draw() {
  if (laid.setup !== games.entry.setup) laid = lay();
  mark(undefined);
  byId("rows", HTMLElement).textContent = laid.board.describe(games.game);
  byId("count", HTMLElement).textContent = several(games.entry.moves.length, "move");
}

/** @param {number | undefined} cell */
function mark(cell) {
  chosen = cell;
  laid.board.draw(games.game, { hinted: legal(desk.hinted), chosen });
}

/** @param {string | undefined} move */
function legal(move) {
  return games.game.moves().find(({ text }) => text === move);
}

/** @param {import("./controls.js").Intent} intent */
function obey(intent) {
  if ("move" in intent) return desk.play(intent.move);
  if ("refusal" in intent) return desk.say(intent.refusal, "refusal");
  mark(intent.chosen);
  desk.say("Now choose the blank that it goes to.");
}

function score() {
  return `in ${several(games.entry.moves.length, "move")}`;
}

function position() {
  return { setup: games.entry.setup, tokens: games.game.tokens() };
}

/** @param {AbortSignal} signal */
async function hint(signal) {
  const { move, left } = await search("hint", position(), signal);
  const step = legal(move);
  if (!step) throw new Error("there is nothing left to move");
  const name = nameOf(games.game, games.game.tokens()[step.from]);
  const way = `from ${laid.board.placeOf(step.from)} to ${laid.board.placeOf(step.to)}`;
  return { move: step.text, said: `move ${name} ${way}. ${left} to go.` };
}

/** @param {AbortSignal} signal */
async function solve(signal) {
  const { moves, optimal } = await search("solution", position(), signal);
  const claim = optimal ? "the fewest possible" : "though fewer may do";
  return { moves, said: `A solution of ${several(moves.length, "move")}, ${claim}.` };
}

/**
 * @param {{ board: string, goal: string, text: string }} written
 * @param {AbortSignal} signal
 */
async function decide(written, signal) {
  const found = await search("verdict", written, signal);
  const verdict = [
    found.solvable ? "Solvable." : "Unsolvable.",
    found.reason,
    ...found.otherGoals.map((goal) => `It does reach the goal “${goal}”.`),
    ...found.warnings.map(sentence),
  ].join(" ");
  if (found.cells <= MOST_CELLS) {
    const { board, start } = found;
    desk.begin({ board, goal: written.goal, start, pipes: false, verdict }, verdict);
  } else {
    verdictLine.textContent = `${verdict} Only boards of up to ${MOST_CELLS} cells are shown.`;
    desk.say(verdictLine.textContent);
  }
}

goalButton.onclick = () => (goalButton.ariaPressed = String(goalButton.ariaPressed !== "true"));

onArrow((way, event) => {
  const { board } = laid;
  if (event.shiftKey) {
    return board.focus(board.focused < 0 ? 0 : (board.beside(board.focused, way) ?? board.focused));
  }
  const intent = steered(games.game, board, way);
  if (intent) obey(intent);
});

onSubmit(scrambleForm, (field) => {
  desk.begin(scrambled(field("board"), field("pipes") !== ""), "Scrambled.");
});

onSubmit(pasteForm, (field) => {
  const goal = field("goal").trim() || "last";
  const written = { board: field("board").trim(), goal, text: field("position") };
  const failed = (/** @type {unknown} */ error) => (verdictLine.textContent = sentence(error));
  desk.run("Deciding…", (signal) => decide(written, signal), failed);
});

desk.show(games.entry.moves.length > 0 ? "Your game is as you left it." : "Your move.");
