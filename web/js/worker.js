// Runs one search for each message.
import init from "../pkg/puzzle_web.js";
import { searches } from "./searches.js";

/** @typedef {{ compiled: WebAssembly.Module, name: keyof typeof searches, input: never }} Request */

onmessage = async (/** @type {MessageEvent<Request>} */ { data }) => {
  try {
    await init({ module_or_path: data.compiled });
    postMessage({ output: searches[data.name](data.input) });
  } catch (error) {
    postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
};
