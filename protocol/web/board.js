// A board that draws what it is given, and knows no rule. Its look is in board.css.
import { svg } from "./dom.js";

/** @typedef {{x: number, y: number}} Point Counted from 0, so that a1 is (0, 0). */
/** @typedef {Point & {colour: "black" | "white", label?: string, kind?: string}} Stone */
/**
 * A ring or a square, which is styled by its kind as a class.
 * @typedef {Point & {kind: string, label?: string, isSquare?: boolean, opacity?: number}} Mark
 */
/**
 * @typedef {object} Scene
 * @property {number} width
 * @property {number} height
 * @property {"top" | "bottom"} [rows] Where row 1 is drawn; by default on top.
 * @property {Stone[]} stones
 * @property {Mark[]} marks
 * @property {Point[]} [line] Is struck through, from its first point to its last.
 */

/** Between two lines, in the units of the view box. */
const SPACING = 20;
const STONE_RADIUS = 9.3;

/** @param {number} x */
function columnName(x) {
  return String.fromCharCode("a".charCodeAt(0) + x);
}

/** @param {Point} point */
export function cellName({ x, y }) {
  return `${columnName(x)}${y + 1}`;
}

/**
 * @param {string} name Such as "h8".
 * @returns {Point}
 */
export function pointNamed(name) {
  return { x: name.charCodeAt(0) - "a".charCodeAt(0), y: Number(name.slice(1)) - 1 };
}

/**
 * @param {Point} point
 * @param {string} style
 * @param {SVGElement[]} parts Drawn around (0, 0).
 */
function placed({ x, y }, style, ...parts) {
  const transform = `translate(${x * SPACING} ${y * SPACING})`;
  return svg("g", { class: style, transform }, ...parts);
}

/**
 * A point's place in the picture, from the top left.
 * @param {Scene} scene
 * @param {Point} point
 */
function pictured({ height, rows }, { x, y }) {
  return { x, y: rows === "bottom" ? height - 1 - y : y };
}

/** The dots that help the eye: the centre, and the fourth point from each corner. */
function starPoints(/** @type {Scene} */ { width, height }) {
  const centre = width % 2 && height % 2 ? [{ x: (width - 1) / 2, y: (height - 1) / 2 }] : [];
  if (Math.min(width, height) < 11) return centre;
  return [...centre, ...[3, width - 4].flatMap((x) => [3, height - 4].map((y) => ({ x, y })))];
}

/** @param {Scene} scene */
function drawGrid(scene) {
  const { width, height } = scene;
  const grid = svg("g");
  const letters = scene.rows === "bottom" ? height - 0.1 : -0.9;
  let lines = "";
  for (let x = 0; x < width; x++) {
    lines += `M${x * SPACING} 0V${(height - 1) * SPACING}`;
    grid.append(placed({ x, y: letters }, "coordinate", svg("text", {}, columnName(x))));
  }
  for (let y = 0; y < height; y++) {
    lines += `M0 ${y * SPACING}H${(width - 1) * SPACING}`;
    const number = svg("text", {}, String(y + 1));
    grid.append(placed(pictured(scene, { x: -0.9, y }), "coordinate", number));
  }
  grid.append(svg("path", { class: "lines", d: lines }));
  for (const star of starPoints(scene))
    grid.append(placed(star, "star", svg("circle", { r: 1.7 })));
  return grid;
}

/**
 * @param {Scene} scene
 * @param {Stone | Mark} piece
 * @param {string} style
 * @param {SVGElement} shape
 */
function drawPiece(scene, piece, style, shape) {
  const drawn = placed(pictured(scene, piece), style, shape);
  if (piece.label)
    drawn.append(svg("text", piece.label.length > 2 ? { class: "long" } : {}, piece.label));
  drawn.dataset.cell = cellName(piece);
  return drawn;
}

/**
 * @param {Scene} scene
 * @param {Stone} stone
 */
function drawStone(scene, stone) {
  const style = `stone ${stone.colour} ${stone.kind ?? ""}`.trim();
  return drawPiece(scene, stone, style, svg("circle", { r: STONE_RADIUS }));
}

/**
 * @param {Scene} scene
 * @param {Mark} mark
 */
function drawMark(scene, mark) {
  const shape = mark.isSquare
    ? svg("rect", { x: -SPACING / 2, y: -SPACING / 2, width: SPACING, height: SPACING })
    : svg("circle", { r: STONE_RADIUS });
  if (mark.opacity !== undefined) shape.setAttribute("opacity", mark.opacity.toFixed(2));
  return drawPiece(scene, mark, `mark ${mark.kind}`, shape);
}

/** @param {Scene} scene */
function drawLine(scene) {
  const places = (scene.line ?? []).map((point) => pictured(scene, point));
  const corners = places.map(({ x, y }) => `${x * SPACING},${y * SPACING}`).join(" ");
  return places.length > 0 ? [svg("polyline", { class: "struck", points: corners })] : [];
}

/** A page may hold any number of these. Each fills the width of the element that it is put in. */
export class Board {
  element = svg("svg", { class: "board", role: "img", "aria-label": "Board" });
  #overlay = svg("g");
  /** @type {Scene} */
  #scene = { width: 0, height: 0, stones: [], marks: [] };

  /** @param {Scene} scene */
  draw(scene) {
    this.#scene = scene;
    const top = scene.rows === "bottom" ? -0.8 : -1.4;
    const box = [-1.4, top, scene.width + 1.2, scene.height + 1.2];
    this.element.setAttribute("viewBox", box.map((length) => length * SPACING).join(" "));
    this.element.style.setProperty("--aspect", String(box[2] / box[3]));
    const marks = scene.marks.map((mark) => drawMark(scene, mark));
    this.element.replaceChildren(
      drawGrid(scene),
      ...marks.filter((_, index) => scene.marks[index].isSquare),
      ...scene.stones.map((stone) => drawStone(scene, stone)),
      ...drawLine(scene),
      ...marks.filter((_, index) => !scene.marks[index].isSquare),
      this.#overlay,
    );
  }

  /**
   * Replaces only what lies over the scene, which is quick enough to follow a pointer.
   * @param {Stone[]} stones
   * @param {Mark[]} marks
   */
  drawOver(stones, marks) {
    this.#overlay.replaceChildren(
      ...stones.map((stone) => drawStone(this.#scene, stone)),
      ...marks.map((mark) => drawMark(this.#scene, mark)),
    );
  }

  /**
   * The point under the pointer, or null off the board.
   * @param {MouseEvent} event
   */
  pointAt({ clientX, clientY }) {
    const toBox = this.element.getScreenCTM()?.inverse();
    const place = new DOMPoint(clientX, clientY).matrixTransform(toBox);
    const [x, y] = [place.x, place.y].map((length) => Math.floor(length / SPACING + 0.5));
    const isInside = x >= 0 && x < this.#scene.width && y >= 0 && y < this.#scene.height;
    return isInside ? pictured(this.#scene, { x, y }) : null;
  }
}
