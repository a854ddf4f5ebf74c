import assert from "node:assert/strict";
import { UPRIGHT, inBrowser } from "./browser.js";
import {
  button,
  hear,
  inWorkers,
  open,
  paste,
  scramble,
  startAt,
  tile,
  tiles,
  watch,
} from "./player.js";

/** @param {number} cells */
const ordered = (cells) => [...Array.from({ length: cells - 1 }, (_, at) => at + 1), "_"].join(" ");

inBrowser("a pasted position gets its verdict, and its solution is played", async (page) => {
  await startAt(page, "4,1,3\n7,2,6\n_,5,8");
  assert.match(await page.locator("#verdict").innerText(), /^Solvable\. The parity is right/);
  await watch(page);
  await hear(page, /^Solved in 6 moves, with the solution played/);
  assert.equal(await tiles(page), ordered(9));
});

inBrowser("an unsolvable position gets its reason, and no hint", async (page) => {
  await open(page, "index.html");
  await paste(page, "2 1 3/4 5 6/7 8 0");
  await hear(page, /^Unsolvable\. .*parity.* It does reach the goal “snail”/);
  await button(page, "Hint").click();
  await hear(page, /^No hint\. This position is unsolvable/);
});

inBrowser("bad text is refused as text, and the game stays", async (page) => {
  await startAt(page, "1 2/0 3");
  await paste(page, "1 2/0 3", { board: "<b>bold</b>" });
  await hear(page, /<b>bold/);
  assert.equal(await page.locator("main b").count(), 0);
  assert.equal(await tiles(page), "1 2 _ 3");
});

inBrowser("a board that is too large to show still gets its verdict", async (page) => {
  await startAt(page, "1 2/0 3");
  await paste(page, ordered(900));
  await hear(page, /^Solvable.* up to 400 cells/);
  assert.equal(await tiles(page), "1 2 _ 3");
});

inBrowser(
  "manda's hints are knight's moves, and it is solved with numbers and pipes",
  async (page) => {
    await open(page, "index.html");
    await scramble(page, "manda");
    assert.match(await page.locator("#aim").innerText(), /in order.*knight/);
    await button(page, "Hint").click();
    const hint = await hear(page, /^Hint/);
    const [, row, column, toRow, toColumn] = (hint.match(/\d+/g) ?? []).map(Number);
    assert.equal(Math.abs((row - toRow) * (column - toColumn)), 2);
    await page.locator("#board .hinted").click();
    await hear(page, /^Moved/);
    await watch(page);
    await hear(page, /^Solved/);
    assert.equal(await tiles(page), ordered(25));

    await scramble(page, "manda", true);
    assert.match(await page.locator("#aim").innerText(), /Join the pipes/);
    await watch(page);
    await hear(page, /^Solved/);
    const goal = await page.locator("#goal").getAttribute("aria-label");
    const rows = await page.locator("#rows").textContent();
    assert.equal(
      rows?.match(/\w+ pipe \(.*?\)|blank/g)?.join(", "),
      goal?.replace("The goal: ", ""),
    );
  },
);

inBrowser(
  "hints that are followed win, and the win is told in full",
  async (page) => {
    await startAt(page, "0 2 3/1 5 6/4 7 8");
    for (const token of [1, 4, 7, 8]) {
      await button(page, "Hint").tap();
      await hear(page, new RegExp(`^Hint: move ${token} from row \\d column \\d to row`));
      await tile(page, token).tap();
    }
    await hear(page, /^Solved in 4 moves, with 4 hints!$/);
    const banner = await page
      .locator(".stage")
      .evaluate((stage) => getComputedStyle(stage, "::after").content);
    assert.match(banner, /Solved/);
  },
  UPRIGHT,
);

inBrowser("a tile that cannot move says so, and leaves the hint", async (page) => {
  await startAt(page, "0 2 3/1 5 6/4 7 8");
  await button(page, "Hint").click();
  await hear(page, /^Hint/);
  await tile(page, 8).click();
  await hear(page, /^8 cannot move/);
  assert.equal(await page.locator("#board .hinted").innerText(), "1");
});

inBrowser("a hint that gives up says so", async (page) => {
  await inWorkers(page, "let clock = 0; performance.now = () => (clock += 3_600_000)");
  await open(page, "index.html");
  await scramble(page, "8x8");
  await button(page, "Hint").click();
  await hear(page, /^No hint\. Gave up/);
});

inBrowser("arrows and Enter move tiles, and the focus stays on the tile", async (page) => {
  await startAt(page, "0 2 3/1 5 6/4 7 8");
  await tile(page, 1).press("Enter");
  assert.equal(await page.locator(":focus").innerText(), "1");
  await page.keyboard.press("Shift+ArrowRight");
  assert.equal(await page.locator(":focus").innerText(), "2");
  await page.keyboard.press("ArrowRight");
  await hear(page, /^No tile can slide/);
  for (const [key, token] of [
    ["Up", "4"],
    ["Left", "7"],
    ["Left", "8"],
  ]) {
    await page.keyboard.press(`Arrow${key}`);
    assert.equal(await page.locator(":focus").innerText(), token);
  }
  await hear(page, /^Solved in 4 moves, all by yourself/);
});

inBrowser("on manda, arrows go round the tiles that can move", async (page) => {
  await open(page, "index.html");
  await paste(page, ordered(25), { board: "manda" });
  await hear(page, /goal already/);

  await page.keyboard.press("ArrowRight");
  assert.match((await page.locator(":focus").getAttribute("aria-label")) ?? "", /movable/);
  await page.keyboard.press("Enter");
  assert.notEqual(await tiles(page), ordered(25));
  await page.keyboard.press("Enter");
  assert.equal(await tiles(page), ordered(25));
});

inBrowser("a tile with two blanks to go to asks which", async (page) => {
  await startAt(page, "1 2 3/4 5 0/6 0 7");
  await tile(page, 5).click();
  await hear(page, /choose the blank/);
  await button(page, /^blank, row 3/).click();
  assert.equal(await tiles(page), "1 2 3 4 _ _ 6 5 7");
});

inBrowser("a screen reader is told the rows", async (page) => {
  await startAt(page, "1 2 3/0 4 5");
  await tile(page, 4).click();
  const rows = page.getByRole("grid").getByRole("row");
  assert.equal(await rows.count(), 2);
  assert.match(await rows.last().ariaSnapshot(), /4, row 2 column 1.*blank, row 2 column 2/s);
  assert.match((await page.getByRole("grid").getAttribute("aria-describedby")) ?? "", /rows/);
  assert.equal(await page.locator("#rows").textContent(), "Row 1: 1, 2, 3. Row 2: 4, blank, 5.");
});

inBrowser("a search that never ends leaves the page alive", async (page) => {
  await inWorkers(page, "for (;;);");
  await open(page, "index.html");
  const before = await tiles(page);
  await button(page, "Solve").click();
  await button(page, "Stop").click();
  await hear(page, /^Stopped/);
  await button(page, "Hint").click();
  await hear(page, /^Looking/);
  await page.locator("#board .movable").first().click();
  await hear(page, /^Moved/);
  assert.notEqual(await tiles(page), before);
});
