import init, { Game } from "./pkg/puzzle_web.js";

const [side, scramble, hint, board, status] =
  ["side", "scramble", "hint", "board", "status"].map((id) => document.getElementById(id));
let game, moves;

function begin() {
  game?.free();
  game = new Game(Number(side.value), Math.random() * 2 ** 32);
  moves = 0;
  board.style.setProperty("--side", side.value);
  board.replaceChildren(...Array.from(game.tiles(), (_, cell) => {
    const button = document.createElement("button");
    button.onclick = () => {
      if (game.slide(cell)) moves += 1;
      draw();
    };
    return button;
  }));
  draw();
}

function draw(hinted) {
  game.tiles().forEach((tile, cell) => {
    board.children[cell].textContent = tile;
    board.children[cell].className = tile === 0 ? "blank" : cell === hinted ? "hinted" : "";
  });
  status.textContent = game.isSolved() ? `Solved. Moves: ${moves}` : `Moves: ${moves}`;
}

await init();
side.onchange = scramble.onclick = begin;
hint.onclick = () => draw(game.hint());
begin();
