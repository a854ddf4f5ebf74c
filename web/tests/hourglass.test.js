import assert from "node:assert/strict";
import { UPRIGHT, inBrowser } from "./browser.js";
import { button, hear, open, watch } from "./player.js";

/**
 * @param {import("playwright-core").Page} page
 * @param {string} glasses
 * @param {string} target
 */
async function set(page, glasses, target, preparation = false) {
  await page.getByLabel("Glasses, such as").fill(glasses);
  await page.getByLabel("Time to measure").fill(target);
  await page.getByLabel("beforehand").setChecked(preparation);
  await button(page, "Set").click();
}

inBrowser(
  "4 and 7 measure 9 by touch",
  async (page) => {
    await open(page, "hourglass.html");
    await button(page, "Let them run").tap();
    await hear(page, /no glass running/);
    for (const turned of [[0, 1], [0], [1], [1]]) {
      for (const glass of turned) await page.locator(`[data-glass="${glass}"]`).tap();
      await button(page, "Let them run").tap();
    }
    await hear(page, /^Solved in 4 steps and 5 flips, all by yourself/);
  },
  UPRIGHT,
);

inBrowser(
  "a riddle with preparation is played by keyboard, and an overshoot undone",
  async (page) => {
    await open(page, "hourglass.html");
    await set(page, "2, 3.5", "3/2", true);
    await hear(page, /^It can be done/);

    const [next, back, press] = ["ArrowRight", "ArrowLeft", "Enter"];
    for (const key of [next, press, next, press, next, next, press]) await page.keyboard.press(key);
    await hear(page, /^At 2, the 2 ran out/);
    for (const key of [back, press, back, press, next, next, press]) await page.keyboard.press(key);
    await hear(page, /past 1.5/);
    await button(page, "Undo").click();
    await button(page, "Undo").click();
    await button(page, "Let them run").press(press);
    await hear(page, /^Solved in 2 steps and 2 flips/);
  },
);

inBrowser("the best plan is shown and played", async (page) => {
  await open(page, "hourglass.html");
  await button(page, "Turn the 4").click();
  await page.getByLabel("The best plan has").selectOption("flips");
  await watch(page);
  await hear(page, /^Solved in 4 steps and 5 flips/);
  assert.match(await page.locator("#lines [aria-current=true]").innerText(), /^At 9, .*stop/);
  assert(await page.locator("#chart svg").isVisible());
  await button(page, "Last game").click();
  assert.equal(await button(page, "Turn the 4").getAttribute("aria-pressed"), "true");

  await set(page, "4 7", "1", true);
  await watch(page);
  await hear(page, /^Solved in 3 steps and 3 flips/);
});

inBrowser("riddles that are impossible, unreadable or very long say so", async (page) => {
  await open(page, "hourglass.html");
  await set(page, "4 6", "9");
  await hear(page, /^9 cannot be measured.*gcd/);
  await set(page, "4 <b>7</b>", "9");
  await hear(page, /^Cannot read "<b>7<\/b>"/);
  assert.equal(await page.locator("main b").count(), 0);
  await set(page, "4 7", "1000000");
  await hear(page, /^It can be done/);
  await watch(page);
  await hear(page, /too long to play/);
});
