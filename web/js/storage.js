// Lists that outlast the page. A tab prefers its own copy, so two tabs keep their own games.

/** @type {("sessionStorage" | "localStorage")[]} */
const PLACES = ["sessionStorage", "localStorage"];

/**
 * @param {string} key
 * @returns {unknown[]}
 */
export function load(key) {
  for (const place of PLACES) {
    try {
      const list = JSON.parse(window[place].getItem(key) ?? "");
      if (Array.isArray(list)) return list;
    } catch {
      // It is empty, damaged or forbidden.
    }
  }
  return [];
}

/**
 * Keeps as much of the list's end as there is room for, and tells whether that was any.
 * @param {string} key
 * @param {unknown[]} list
 */
export function save(key, list) {
  const saveIn = (/** @type {PLACES[number]} */ place) => {
    for (let count = list.length; count > 0; count >>= 1) {
      try {
        window[place].setItem(key, JSON.stringify(list.slice(-count)));
        return true;
      } catch {
        // It is full or forbidden.
      }
    }
    return false;
  };
  return PLACES.map(saveIn).includes(true);
}
