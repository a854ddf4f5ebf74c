// Serves the built site on loopback, and opens it in Chromium.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export const UPRIGHT = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...UPRIGHT, viewport: { width: 667, height: 320 } };
export const ROOT = new URL("..", import.meta.url);

const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
  const body = await readFile(new URL(`.${pathname}`, ROOT)).catch(() => undefined);
  response.writeHead(body ? 200 : 404, {
    "content-type": TYPES[extname(pathname)] ?? "text/plain",
  });
  response.end(body);
});
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
assert(executablePath, "put chromium on the PATH, or name a browser in CHROMIUM");
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--disable-quic"],
});

after(async () => {
  await browser.close();
  server.close();
});

/**
 * A test with a browser profile of its own. It fails at any uncaught error on the page.
 * @param {string} name
 * @param {(page: Page) => Promise<void>} run
 * @param {BrowserContextOptions} [options]
 */
export function inBrowser(name, run, options) {
  test(name, async () => {
    const context = await browser.newContext({ baseURL: `http://127.0.0.1:${port}`, ...options });
    /** @type {Error[]} */
    const errors = [];
    context.on("weberror", (error) => errors.push(error.error()));
    try {
      await run(await context.newPage());
      assert.deepEqual(errors, []);
    } finally {
      await context.close();
    }
  });
}
