// The library's picture of the disc, which turns under the pointer.
import { motion, picture } from "../dom.js";

/** @import { Crown } from "../../pkg/puzzle_web.js" */

/** A shorter drag is a tap. */
const DRAG_PIXELS = 8;
/** A press this near a screw, in the picture's units, takes hold of it. */
const REACH = 26;
/** About so much of a screw's sector is covered by its slot. */
const SLOT_SHARE = 0.85;

/**
 * @typedef {object} Hands What the pointer can ask for.
 * @property {(turn: string) => void} turn
 * @property {(screw: string, outwards?: boolean) => void} shift
 */

export class Disc {
  #element;
  #game;
  /** The angle that is drawn, which follows the game's. */
  #angle;
  #frame = 0;
  /** @type {string | undefined} */
  #hinted;

  /**
   * @param {HTMLElement} element
   * @param {() => Crown} game
   * @param {Hands} hands
   */
  constructor(element, game, hands) {
    this.#element = element;
    this.#game = game;
    this.#angle = game().angle();
    element.onpointerdown = (event) => event.button === 0 && this.#drag(event, hands);
  }

  /**
   * Turns the picture to the game's angle.
   * @param {string} [hinted] The screw to mark.
   */
  draw(hinted) {
    this.#hinted = hinted;
    const [from, to] = [this.#angle, this.#game().angle()];
    const [began, duration] = [performance.now(), from === to ? 0 : motion(180)];
    const step = () => {
      const share = duration > 0 ? Math.min((performance.now() - began) / duration, 1) : 1;
      this.#paint(from + (to - from) * share);
      if (share < 1) this.#frame = requestAnimationFrame(step);
    };
    step();
  }

  /** @param {number} angle */
  #paint(angle) {
    cancelAnimationFrame(this.#frame);
    this.#angle = angle;
    const svg = picture(this.#game().picture(angle));
    svg.querySelector("title")?.remove();
    svg.querySelector(`[data-screw="${this.#hinted}"]`)?.classList.add("hinted");
    this.#element.replaceChildren(svg);
  }

  /**
   * A drag round the hub turns the cross. One along an arm, from a screw, moves that screw.
   * @param {PointerEvent} down
   * @param {Hands} hands
   */
  #drag(down, hands) {
    const element = this.#element;
    const matrix = element.querySelector("svg")?.getScreenCTM();
    if (!matrix) return;
    const [start, screw] = [this.#angle, this.#screwAt(down, REACH * matrix.a)];
    const polar = (/** @type {PointerEvent} */ event) => {
      const [x, y] = [event.clientX - matrix.e, event.clientY - matrix.f];
      return { radius: Math.hypot(x, y), bearing: Math.atan2(x, -y) / (2 * Math.PI) };
    };
    const measure = (/** @type {PointerEvent} */ event) => {
      const [from, to] = [polar(down), polar(event)];
      const turns = to.bearing - from.bearing - Math.round(to.bearing - from.bearing);
      return { turns, round: turns * 2 * Math.PI * from.radius, out: to.radius - from.radius };
    };

    element.setPointerCapture(down.pointerId);
    element.onpointermove = (event) => {
      const game = this.#game();
      const perTurn = (game.extent() * game.screws().length) / SLOT_SHARE;
      this.#paint(start + measure(event).turns * perTurn);
    };
    element.onpointerup = element.onpointercancel = (event) => {
      element.onpointermove = element.onpointerup = element.onpointercancel = null;
      this.draw(this.#hinted);
      if (event.type === "pointercancel") return;
      const { round, out } = measure(event);
      if (screw && Math.hypot(round, out) < DRAG_PIXELS) hands.shift(screw);
      else if (screw && Math.abs(out) > Math.abs(round)) hands.shift(screw, out > 0);
      else if (Math.abs(round) >= DRAG_PIXELS)
        hands.turn(round > 0 ? "clockwise" : "anticlockwise");
    };
  }

  /**
   * @param {PointerEvent} event
   * @param {number} reach In pixels.
   */
  #screwAt({ clientX, clientY }, reach) {
    const head = [...this.#element.querySelectorAll("[data-screw]")].find((other) => {
      const { x, y, width, height } = other.getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY) <= reach;
    });
    return head?.getAttribute("data-screw");
  }
}
