import assert from "node:assert/strict";
import { UPRIGHT, inBrowser } from "./browser.js";
import { boxOf, button, hear, open, watch } from "./player.js";

/** @import { Page } from "playwright-core" */

/**
 * @param {Page} page
 * @param {string} table
 * @param {string} from
 */
async function begin(page, table, from) {
  await open(page, "crown.html");
  await page.getByLabel("Disc").selectOption(table);
  await page.getByLabel("From").fill(from);
  await button(page, "Begin").click();
}

/**
 * Drags from screw A, which is at the top.
 * @param {Page} page
 * @param {number} right
 * @param {number} down
 */
async function drag(page, right, down) {
  const head = await boxOf(page, "[data-screw=A]");
  const [x, y] = [head.x + head.width / 2, head.y + head.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y + down, { steps: 3 });
  await page.mouse.up();
}

inBrowser(
  "the disc is turned and a screw is moved by dragging",
  async (page) => {
    await open(page, "crown.html");
    const before = await boxOf(page, "[data-screw=A]");
    await drag(page, 40, -20);
    await hear(page, /^Turned clockwise/);
    assert((await boxOf(page, "[data-screw=A]")).x > before.x + 10);
    await drag(page, 0, -30);
    await hear(page, /^Moved A out, to 0001/);
    assert.match(
      await page.locator("#place").innerText(),
      /^0001 is word 2 of 625 in the nested Gray code, and follows 0000/,
    );
  },
  { reducedMotion: "reduce" },
);

inBrowser(
  "a tap moves a screw, and a blocked one names the screw in the way",
  async (page) => {
    await open(page, "crown.html");
    const { x, y } = await boxOf(page, "[data-screw=A]");
    await page.touchscreen.tap(x + 5, y + 5);
    await hear(page, /^Moved A out/);
    await button(page, "Hint").tap();
    await hear(page, /^Hint: turn anticlockwise, then move A out\. 623 moves to go/);
    await button(page, "D out").tap();
    await hear(page, /^Screw A stops the cross/);
    assert.equal(await page.locator("[data-screw=A].hinted").count(), 1);
  },
  UPRIGHT,
);

inBrowser(
  "hints lead through the small disc by keyboard",
  async (page) => {
    await begin(page, "starter", "");
    for (let left = 26; left > 0; left -= 1) {
      await button(page, "Hint").press("Enter");
      const hint = await hear(page, new RegExp(`\\. ${left} moves? to go`));
      await page.keyboard.press(hint.includes("anticlockwise") ? "ArrowLeft" : "ArrowRight");
      await page.keyboard.press(hint.includes(" out") ? "ArrowUp" : "ArrowDown");
    }
    await hear(page, /^Solved in 26 moves \(the fewest possible\), with 26 hints/);
    assert.equal(await page.locator(":focus").innerText(), "Hint");
  },
  { reducedMotion: "reduce" },
);

inBrowser("the solution can be stopped, and goes on to the rim", async (page) => {
  await open(page, "crown.html");
  await button(page, "Solve").click();
  await button(page, "Stop").click();
  await button(page, "Go on").waitFor();
  await watch(page);
  await hear(page, /^Solved in 624 moves/);
  assert.match(await page.locator("#place").innerText(), /^4444 is word 625 of 625/);
});

inBrowser("a game starts at any position, and a bad one is refused", async (page) => {
  await begin(page, "pure-quinary", "0014");
  assert.match(await page.locator("#place").innerText(), /^0014 is word 6 of 625 in the reflected/);
  await begin(page, "cross-crown", "0009");
  assert.match(await page.locator("#problem").innerText(), /9/);
  assert.match(await page.locator("#place").innerText(), /^0014/);
});
