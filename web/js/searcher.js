// Asks the worker for one search at a time, and can stop it.
import { compiled } from "./libraries.js";

/** @typedef {typeof import("./searches.js").searches} Searches */

/** @type {Worker | undefined} */
let idle;

/**
 * @template {keyof Searches} Name
 * @param {Name} name
 * @param {Parameters<Searches[Name]>[0]} input
 * @param {AbortSignal} signal
 * @returns {Promise<ReturnType<Searches[Name]>>}
 */
export function search(name, input, signal) {
  const worker = idle ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  idle = undefined;
  return new Promise((resolve, reject) => {
    // A worker that is searching reads no messages, so it can only be ended.
    const end = (/** @type {unknown} */ why) => {
      worker.terminate();
      reject(why);
    };
    const abort = () => end(signal.reason);
    signal.addEventListener("abort", abort);
    worker.onerror = () => end(new Error("the search could not be started"));
    worker.onmessage = ({ data }) => {
      signal.removeEventListener("abort", abort);
      if ("error" in data) return end(new Error(data.error));
      idle = worker;
      resolve(data.output);
    };
    worker.postMessage({ compiled, name, input });
  });
}
