// What holds for the site as a whole: loading, keeping games, and fitting the screen.
import assert from "node:assert/strict";
import { ROOT, SIDEWAYS, UPRIGHT, inBrowser } from "./browser.js";
import { boxOf, button, hear, open, scramble, startAt, tile, tiles } from "./player.js";

/** Each page, its puzzle, and a first move. */
const PAGES = [
  ["index.html", "#board", "#board .movable"],
  ["crown.html", "#disc", "[aria-label='A out']"],
  ["hourglass.html", "#shelf", "#glasses button"],
];

for (const [file, , move] of PAGES) {
  inBrowser(
    `${file} keeps its game on reload, on Back and in a new tab`,
    async (page) => {
      /** @param {import("playwright-core").Page} tab */
      const seen = async (tab) => {
        await tab.locator("main").waitFor();
        return (await tab.locator(".stage").textContent()) ?? "";
      };
      await open(page, file);
      const start = await seen(page);
      await page.locator(move).first().click();
      const played = await seen(page);
      assert.notEqual(played, start);

      await page.reload();
      assert.equal(await seen(page), played);
      await page.locator("nav a:not([aria-current])").first().click();
      await page.waitForURL((url) => !url.pathname.endsWith(file));
      await page.goBack();
      assert.equal(await seen(page), played);

      const other = await page.context().newPage();
      await open(other, file);
      assert.equal(await seen(other), played);
      await button(other, "Undo").click();
      assert.equal(await seen(other), start);
      await page.reload();
      assert.equal(await seen(page), played);
    },
    { reducedMotion: "reduce" },
  );
}

inBrowser(
  "Scramble is far from Hint, and loses no game",
  async (page) => {
    await startAt(page, "0 2 3/1 5 6/4 7 8");
    await tile(page, 1).tap();
    const [hint, again] = [await boxOf(page, "#hint"), await boxOf(page, "#scramble .main")];
    assert(again.y - (hint.y + hint.height) > 44);
    await button(page, "Scramble").tap();
    await button(page, "Scramble").tap();
    await page.reload();
    await button(page, "Last game").tap();
    await button(page, "Last game").tap();
    assert.equal(await tiles(page), "1 2 3 _ 5 6 4 7 8");
    assert.equal(await page.locator("#count").innerText(), "1 move");
  },
  UPRIGHT,
);

inBrowser("a damaged game gives way to the one before it", async (page) => {
  await startAt(page, "1 2/0 3");
  await page.evaluate(() => {
    const games = JSON.parse(sessionStorage["puzzles.slide"]);
    sessionStorage["puzzles.slide"] = JSON.stringify([...games, { setup: { board: "?" } }, null]);
  });
  await page.reload();
  assert.equal(await tiles(page), "1 2 _ 3");
});

inBrowser("without storage the game is played, and the page warns", async (page) => {
  await page.addInitScript("Storage.prototype.setItem = () => { throw new Error('forbidden') }");
  await open(page, "index.html");
  await page.locator("#board .movable").first().click();
  await hear(page, /^Moved/);
  assert(await page.locator("#unsaved").isVisible());
});

inBrowser("a page that cannot load says so, and can try again", async (page) => {
  const complaint = page.getByRole("alert").filter({ hasText: "could not be loaded" });
  for (const lost of ["**/*.wasm", "**/puzzle_web.js"]) {
    await page.route(lost, (route) => route.fulfill({ status: 404 }));
    await page.goto("index.html");
    await complaint.waitFor();
    await page.unroute(lost);
    await button(page, "Try again").click();
    await page.locator("#board").waitFor();
  }
  await page.goto(new URL("index.html", ROOT).href);
  assert.match(await complaint.innerText(), /needs a web server/);
});

inBrowser("a module that never arrives is not awaited in silence", async (page) => {
  await page.clock.install();
  await page.route("**/*.wasm", () => {});
  await page.goto("index.html");
  await page.clock.fastForward(20_000);
  assert.match(await page.getByRole("alert").innerText(), /slow to arrive/);
});

inBrowser("a worker that cannot load says so", async (page) => {
  await page.context().route("**/worker.js", (route) => route.fulfill({ status: 404 }));
  await open(page, "index.html");
  await button(page, "Hint").click();
  await hear(page, /^No hint\. The search could not be started/);
});

for (const [held, phone] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS })) {
  inBrowser(
    `each puzzle, its aim and its buttons fit a phone held ${held}`,
    async (page) => {
      /** @param {string} puzzle */
      const assertFits = async (puzzle) => {
        await page.evaluate(() => scrollTo(0, 0));
        for (const selector of [puzzle, "#aim", "#solve"]) {
          const { x, y, width, height } = await boxOf(page, selector);
          assert(x >= 0 && x + width <= phone.viewport.width, `${selector} is too wide`);
          assert(y >= 0 && y + height <= phone.viewport.height, `${selector} is too tall`);
        }
        assert((await boxOf(page, puzzle)).height > 200, `${puzzle} is too small`);
        assert.equal(
          await page.evaluate(() => document.documentElement.scrollWidth),
          phone.viewport.width,
        );
      };
      for (const [file, puzzle] of PAGES.toReversed()) {
        await open(page, file);
        await assertFits(puzzle);
      }
      for (const board of ["8x8", "manda", "hexadecagon"]) {
        await scramble(page, board);
        await assertFits("#board");
      }
    },
    phone,
  );
}

inBrowser("words can be read in both colour schemes, also those in pictures", async (page) => {
  /**
   * @param {string} selector
   * @param {string} property
   */
  const brightness = async (selector, property) => {
    const element = page.locator(selector).first();
    const colour = await element.evaluate(
      (at, name) => getComputedStyle(at).getPropertyValue(name),
      property,
    );
    return Number(colour.match(/\d+/g)?.[1]);
  };
  for (const file of ["crown.html", "hourglass.html"]) {
    await open(page, file);
    for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
      await page.emulateMedia({ colorScheme });
      const paper = await brightness("body", "background-color");
      assert.equal(paper < 128, colorScheme === "dark");
      assert(Math.abs(paper - (await brightness("#aim", "color"))) > 128);
      assert(Math.abs(paper - (await brightness(".stage svg > text", "fill"))) > 128);
    }
  }
});
