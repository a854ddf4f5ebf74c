// The page of the hourglasses.
import { Desk } from "../desk.js";
import { byId, fill, make, onArrow, onSubmit, picture } from "../dom.js";
import { Games } from "../games.js";
import { Riddle } from "../libraries.js";
import { search } from "../searcher.js";
import { sentence, several } from "../words.js";
import { drawShelf } from "./shelf.js";

/** @typedef {{ glasses: string, target: string, preparation: boolean }} Setup */

const form = byId("setup", HTMLFormElement);
const problem = byId("problem", HTMLElement);
const planPanel = byId("plan", HTMLElement);
const planLines = byId("lines", HTMLElement);

const games = new Games(
  "puzzles.hourglass",
  (/** @type {Setup} */ { glasses, target, preparation }) =>
    new Riddle(glasses, target, preparation),
  () => ({ glasses: "4 7", target: "9", preparation: false }),
);
const beat = (/** @type {string} */ move) => (move === "wait" ? 1400 : 600);
const desk = new Desk(games, { draw, score, solve, remark, beat });
const play = (/** @type {string} */ move) => desk.play(move);

/** @type {Setup | undefined} */
let laid;
/** @type {string[]} The moves of the plan that is shown. */
let planned = [];

/** Shows all that depends only on the setup. */
function lay() {
  laid = games.entry.setup;
  fill(form, laid);
  planPanel.hidden = true;
  problem.textContent = "";
  const names = new Intl.ListFormat("en-GB").format(games.game.glasses().map(({ name }) => name));
  const from = laid.preparation ? "from a moment of your choice" : "from the first turn";
  const aim = `Measure exactly ${games.game.progress().target} with ${names}, ${from}.`;
  byId("aim", HTMLElement).textContent = `${aim} You may turn glasses only when one runs out.`;
  byId("start", HTMLElement).hidden = !laid.preparation;
}

/** @param {string} [move] */
function draw(move) {
  const { game, entry } = games;
  if (laid !== entry.setup) lay();
  drawShelf(game, move, play);
  const { measured, target, steps } = game.progress();
  byId("count", HTMLElement).textContent = measured ? `${measured} of ${target}` : "Preparing";
  const isOnPlan = entry.moves.every((made, at) => made === planned[at]);
  [...planLines.children].forEach((line, at) => {
    line.ariaCurrent = String(isOnPlan && at === Number(steps));
  });
}

function remark() {
  const { overshot, target } = games.game.progress();
  return overshot ? `That is past ${target}: undo, or restart.` : "";
}

/** @param {{ steps: bigint, flips: bigint }} counts */
function effort({ steps, flips }) {
  return `${several(steps, "step")} and ${several(flips, "flip")}`;
}

function score() {
  return `in ${effort(games.game.progress())}`;
}

/** @param {AbortSignal} signal */
async function solve(signal) {
  const [{ setup }, objective] = [games.entry, byId("objective", HTMLSelectElement).value];
  const plan = await search("plan", { setup, objective }, signal);
  const { optimal, lines, chart, moves } = plan;
  const title = optimal ? "The best plan" : "A plan, not proven best";
  byId("plan-title", HTMLElement).textContent = title;
  byId("chart", HTMLElement).replaceChildren(...(chart ? [picture(chart)] : []));
  planLines.replaceChildren(...lines.map((line) => make("li", {}, line)));
  planPanel.hidden = false;
  planned = moves ?? [];
  if (moves && games.entry.moves.length > 0) games.begin(setup);
  const tooLong = moves ? "" : " It is too long to play, so it is only summed up.";
  return { moves: planned, said: `${title}: ${effort(plan)}.${tooLong}` };
}

for (const move of ["wait", "start"]) byId(move, HTMLButtonElement).onclick = () => play(move);

onArrow(([right, down]) => {
  const hands = [...byId("hands", HTMLElement).querySelectorAll("button")].filter((b) => !b.hidden);
  const at = hands.findIndex((button) => button === document.activeElement);
  hands.at(at < 0 ? 0 : (at + right + down) % hands.length)?.focus();
});

onSubmit(form, (field) => {
  // A comma with no space after it may be a decimal one, so the library gets to refuse it.
  const glasses = field("glasses").replace(/,\s|;/g, " ");
  const setup = {
    glasses,
    target: field("target").trim(),
    preparation: field("preparation") !== "",
  };
  const failed = (/** @type {unknown} */ error) => (problem.textContent = sentence(error));
  try {
    desk.begin(setup, "A new riddle.");
  } catch (error) {
    return desk.say(failed(error), "refusal");
  }
  if (games.game.isSolved()) return;
  const check = async (/** @type {AbortSignal} */ signal) => {
    const obstacle = await search("obstacle", setup, signal);
    if (obstacle) throw new Error(obstacle);
    desk.say("It can be done. Turn a glass.");
  };
  desk.run("Checking the riddle…", check, failed);
});

desk.show(games.entry.moves.length > 0 ? "Your game is as you left it." : "Turn a glass or two.");
