// A classic script, so that it runs, and can say what went wrong, even where modules cannot load.
{
  const PATIENCE_MS = 15_000;
  const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));

  /** @param {string} text */
  const complain = (text) => {
    const retry = Object.assign(document.createElement("button"), { textContent: "Try again" });
    retry.onclick = () => location.reload();
    notice.replaceChildren(text, " ", retry);
  };

  notice.textContent = "Loading…";
  const timer = setTimeout(() => complain("The puzzles are slow to arrive."), PATIENCE_MS);
  import(`./${document.body.dataset.puzzle}/page.js`)
    .then(() => {
      notice.hidden = true;
      document.querySelector("main")?.removeAttribute("hidden");
    })
    .catch((error) => {
      const isFile = location.protocol === "file:";
      const cause = isFile ? "this page needs a web server" : error.message;
      complain(`The puzzles could not be loaded (${cause}).`);
    })
    .finally(() => clearTimeout(timer));

  // A page that comes back from the browser's cache may be older than the saved game.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
