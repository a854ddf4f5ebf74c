// What a player does and sees.
import assert from "node:assert/strict";

/** @import { Page } from "playwright-core" */

/**
 * @param {Page} page
 * @param {string} file
 */
export async function open(page, file) {
  await page.goto(file);
  await page.locator("main").waitFor();
}

/**
 * @param {Page} page
 * @param {string | RegExp} name
 */
export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

/**
 * Waits until the status line, which a screen reader speaks, matches.
 * @param {Page} page
 * @param {RegExp} hasText
 */
export async function hear(page, hasText) {
  const status = page.getByRole("status");
  await status
    .filter({ hasText })
    .waitFor()
    .catch(async () => assert.match(await status.innerText(), hasText));
  return status.innerText();
}

/**
 * Plays the solution, without waiting between its moves.
 * @param {Page} page
 */
export async function watch(page) {
  await page.locator("#speed").selectOption("At once");
  await page.locator("#solve").click();
}

/**
 * @param {Page} page
 * @param {string} position
 */
export async function paste(page, position, { board = "", goal = "" } = {}) {
  await page.getByLabel("Position").fill(position);
  await page.getByLabel("Its board").fill(board);
  await page.getByLabel("Its goal").fill(goal);
  await button(page, "Check").click();
}

/**
 * Opens the sliding puzzles at a solvable position.
 * @param {Page} page
 * @param {string} position
 */
export async function startAt(page, position) {
  await open(page, "index.html");
  await paste(page, position);
  await hear(page, /^Solvable/);
}

/**
 * @param {Page} page
 * @param {number} token
 */
export function tile(page, token) {
  return button(page, new RegExp(`^${token}, `));
}

/**
 * The sliding board as it is drawn, cell by cell, with `_` for a blank.
 * @param {Page} page
 */
export async function tiles(page) {
  await page.locator("main").waitFor();
  const faces = await page.locator("#board button").allTextContents();
  return faces.map((face) => face || "_").join(" ");
}

/**
 * @param {Page} page
 * @param {string} board
 */
export async function scramble(page, board, pipes = false) {
  await page.locator("#scramble select").selectOption(board);
  await page.getByLabel("Pipes", { exact: true }).setChecked(pipes);
  await button(page, "Scramble").click();
}

/**
 * @param {Page} page
 * @param {string} selector
 */
export async function boxOf(page, selector) {
  const box = await page.locator(selector).boundingBox();
  assert(box, `${selector} is not shown`);
  return box;
}

/**
 * Runs `code` in each worker before its own script.
 * @param {Page} page
 * @param {string} code
 */
export function inWorkers(page, code) {
  return page.context().route("**/worker.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `${code};\n${await response.text()}` });
  });
}
