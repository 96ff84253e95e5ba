// The board, with the pointer, the finger or the keyboard's cursor on it.
import { Board, cellName } from "../../board.js";
import { html } from "../../dom.js";
import { briefValue, colourWord, said, t, valueWords } from "../model/words.js";
import { sceneOf } from "./scene.js";

/** @import { Point, Stone } from "../../board.js" */
/** @import { Controller } from "../controller/controller.js" */

/** @type {Record<string, [number, number]>} Across and down the picture. */
const CURSOR_KEYS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class Stage {
  #controller;
  #model;
  #board = new Board();
  #readout = html("p", { id: "readout" });
  #drawn = "";
  /** @type {Point | null} */
  #point = null;
  /** @type {"mouse" | "touch" | "keys"} */
  #means = "mouse";

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
    this.#model = controller.model;
    const board = this.#board.element;
    const frame = html("div", { class: "frame" }, board);
    this.element = html("main", { class: "stage" }, frame, this.#readout);
    board.id = "board";
    board.tabIndex = 0;
    board.role = "application";
    board.onpointermove = (event) =>
      event.pointerType !== "touch" && this.#pointTo(this.#board.pointAt(event), "mouse");
    board.onpointerleave = () => this.#means === "mouse" && this.#pointTo(null, "mouse");
    board.onpointerup = (event) => event.button === 0 && this.#onRelease(event);
    // A click leaves the arrow keys to the tree. Only Tab gives them to the cursor.
    board.onmousedown = (event) => {
      event.preventDefault();
      /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    };
    board.addEventListener("focus", () => this.#moveCursor(0, 0));
    board.addEventListener("blur", () => this.#means === "keys" && this.#pointTo(null, "mouse"));
    board.onkeydown = (event) => this.#onKey(event);
  }

  /**
   * A finger hides its point, so a first touch only shows the stone and a second plays it.
   * @param {PointerEvent} event
   */
  #onRelease(event) {
    const point = this.#board.pointAt(event);
    const isTouch = event.pointerType === "touch";
    const isAgain = point && this.#point && cellName(point) === cellName(this.#point);
    if (isTouch && !isAgain && !this.#model.brush) return this.#pointTo(point, "touch");
    if (isTouch) this.#pointTo(null, "touch");
    if (point) this.#controller.choose(cellName(point));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in CURSOR_KEYS) this.#moveCursor(...CURSOR_KEYS[event.key]);
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (this.#point) this.#controller.choose(cellName(this.#point));
    event.preventDefault();
    event.stopPropagation();
  }

  /** @type {(across: number, down: number) => void} */
  #moveCursor(across, down) {
    const { width, height } = this.#model.state;
    const { x, y } = this.#point ?? { x: width >> 1, y: height >> 1 };
    const rise = this.#model.game.rows === "bottom" ? -down : down;
    const clamp = (/** @type {number} */ value, /** @type {number} */ count) =>
      Math.max(0, Math.min(value, count - 1));
    this.#pointTo({ x: clamp(x + across, width), y: clamp(y + rise, height) }, "keys");
  }

  /**
   * @param {Point | null} point
   * @param {"mouse" | "touch" | "keys"} means
   */
  #pointTo(point, means) {
    if (means === this.#means && point?.x === this.#point?.x && point?.y === this.#point?.y) return;
    this.#point = point;
    this.#means = means;
    this.#readout.ariaLive = means === "keys" ? "polite" : "off";
    this.#drawPointer();
  }

  render() {
    const scene = sceneOf(this.#model);
    const drawn = JSON.stringify(scene);
    if (drawn !== this.#drawn) this.#board.draw(scene);
    this.#drawn = drawn;
    this.#board.element.ariaLabel = t("Board. The arrow keys choose a point, and Enter plays it.");
    if (this.#point && (this.#point.x >= scene.width || this.#point.y >= scene.height))
      this.#point = null;
    this.#drawPointer();
  }

  #drawPointer() {
    const { state, settings, analysis, awaitsPerson, brush } = this.#model;
    const point = this.#point;
    const cell = point ? cellName(point) : "";
    const stone = state.stones.find((found) => found.cell === cell);
    const line = settings.showsRate && analysis?.moves.find(({ move }) => move === cell);
    const isPlayable = brush ? brush !== "erase" : awaitsPerson && state.legal.includes(cell);

    /** @type {Stone[]} */
    const ghosts = [];
    if (point && isPlayable && !stone) {
      const colour = brush && brush !== "erase" ? brush : state.to_move;
      ghosts.push({ ...point, colour, kind: "ghost", label: line ? briefValue(line) : "" });
    }
    const hasCursor = point && this.#means !== "mouse";
    this.#board.drawOver(ghosts, hasCursor ? [{ ...point, kind: "cursor" }] : []);
    this.#board.element.classList.toggle("playable", ghosts.length > 0);

    const foul = !brush && state.forbidden[cell];
    const text = [
      cell,
      stone && this.#means === "keys" && colourWord(stone.colour),
      foul && t("forbidden: {0}", said(foul)),
      line && t("{0} for {1}", valueWords(line), colourWord(state.to_move)),
      line && line.why && said(line.why),
      ghosts.length > 0 && this.#means === "touch" && t("touch again to play"),
    ]
      .filter(Boolean)
      .join(" · ");
    if (text !== this.#readout.textContent) this.#readout.textContent = text;
  }
}
