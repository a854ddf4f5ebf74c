// The Rust libraries, ready for use.
import init from "../pkg/puzzle_web.js";

const response = await fetch(new URL("../pkg/puzzle_web_bg.wasm", import.meta.url));
if (!response.ok) throw new Error(`the server answered ${response.status} for the module`);

/** Workers get this, so that a new one need not fetch or compile it. */
export const compiled = await WebAssembly.compile(await response.arrayBuffer());
await init({ module_or_path: compiled });

export { Crown, Riddle, Slide } from "../pkg/puzzle_web.js";
