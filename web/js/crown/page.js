// The page of the Cross & Crown.
import { Desk } from "../desk.js";
import { byId, fill, onArrow, onSubmit } from "../dom.js";
import { Games } from "../games.js";
import { Crown } from "../libraries.js";
import { sentence, several } from "../words.js";
import { drawDigits, drawPlace } from "./code.js";
import { Disc } from "./disc.js";

/** @typedef {{ table: string, from: string }} Setup */

const TURNS = ["anticlockwise", "clockwise"];

const form = byId("setup", HTMLFormElement);
const open = (/** @type {Setup} */ { table, from }) => new Crown(table, from);
const games = new Games("puzzles.crown", open, () => ({ table: "cross-crown", from: "" }));
const isTurn = (/** @type {string} */ move) => TURNS.includes(move);
const desk = new Desk(games, { draw, score, hint, solve, keepsHint: isTurn, beat: () => 400 });
const play = (/** @type {string} */ move) => desk.play(move);
const disc = new Disc(byId("disc", HTMLElement), () => games.game, { turn: play, shift });

/** @type {Setup | undefined} */
let laid;

function draw() {
  const { game, entry } = games;
  if (laid !== entry.setup) fill(form, (laid = entry.setup));
  const hinted = game.moves().find(({ text }) => text === desk.hinted);
  disc.draw(hinted?.screw);
  drawDigits(game, hinted?.text, play);
  drawPlace(game);
  for (const turn of TURNS)
    byId(turn, HTMLElement).classList.toggle("hinted", turn === hinted?.turn);
  byId("count", HTMLElement).textContent = several(shifts(), "move");
}

function shifts() {
  return games.entry.moves.filter((move) => !isTurn(move)).length;
}

function score() {
  const fewest = open(games.entry.setup).place().remaining;
  const claim = shifts() === fewest ? "the fewest possible" : `${fewest} would do`;
  return `in ${several(shifts(), "move")} (${claim})`;
}

/**
 * Without a way, a screw takes the cut that it is at, or else any that it can reach.
 * @param {string} screw
 * @param {boolean} [outwards]
 */
function shift(screw, outwards) {
  const moves = games.game.moves().filter((move) => move.screw === screw);
  const way = outwards ?? (moves.find(({ turn }) => !turn) ?? moves.at(0))?.outwards ?? true;
  play(`${screw} ${way ? "out" : "in"}`);
}

async function hint() {
  const move = games.game.moves().find(({ onward }) => onward);
  if (!move) throw new Error("there is nothing left to move");
  const turn = move.turn ? `turn ${move.turn}, then ` : "";
  const left = several(games.game.place().remaining, "move");
  return { move: move.text, said: `${turn}move ${move.text}. ${left} to go.` };
}

async function solve() {
  const moves = games.game.solution();
  return { moves, said: `The only way on: ${several(moves.length, "move")}.` };
}

for (const turn of TURNS) byId(turn, HTMLButtonElement).onclick = () => play(turn);

onArrow(([right, down]) => {
  if (right !== 0) return play(right > 0 ? "clockwise" : "anticlockwise");
  const atCut = games.game.moves().find(({ turn }) => !turn);
  if (atCut?.outwards === down < 0) return play(atCut.text);
  const only = `Here only ${atCut?.screw} can move, and only ${down < 0 ? "in" : "out"}.`;
  desk.say(atCut ? only : "No screw is at a cut. Turn the cross.", "refusal");
});

onSubmit(form, (field) => {
  const problem = byId("problem", HTMLElement);
  try {
    desk.begin({ table: field("table"), from: field("from").trim() }, "A new disc.");
    problem.textContent = "";
  } catch (error) {
    problem.textContent = sentence(error);
  }
});

desk.show(games.entry.moves.length > 0 ? "Your game is as you left it." : "Turn the cross.");
