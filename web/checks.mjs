// Runs under `node --test`, after `./build checks`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import * as module from "./pkg/puzzle_web.js";

module.initSync({ module: readFileSync(new URL("pkg/puzzle_web_bg.wasm", import.meta.url)) });

const checks = Object.entries(module).filter(([name]) => name.startsWith("check_"));
assert.notEqual(checks.length, 0, "the module was built without its checks");
for (const [name, check] of checks) test(name, () => /** @type {() => void} */ (check)());
