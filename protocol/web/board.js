// A board that draws what it is given, and knows no rule. Its look is in board.css.
import { svg } from "./dom.js";

/** @typedef {{x: number, y: number}} Point Counted from 0, so that a1 is (0, 0). */
/** @typedef {Point & {colour: "black" | "white", label?: string}} Stone */
/** @typedef {Point & {kind: string}} Mark A ring, which is styled by its kind as a class. */
/**
 * @typedef {object} Scene
 * @property {number} width
 * @property {number} height
 * @property {"top" | "bottom"} [rows] Where row 1 is drawn; by default on top.
 * @property {Stone[]} stones
 * @property {Mark[]} marks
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

/** @param {Scene} scene */
function drawGrid(scene) {
  const { width, height } = scene;
  const grid = svg("g");
  let lines = "";
  for (let x = 0; x < width; x++) {
    lines += `M${x * SPACING} 0V${(height - 1) * SPACING}`;
    grid.append(placed({ x, y: -0.9 }, "coordinate", svg("text", {}, columnName(x))));
  }
  for (let y = 0; y < height; y++) {
    lines += `M0 ${y * SPACING}H${(width - 1) * SPACING}`;
    const number = svg("text", {}, String(y + 1));
    grid.append(placed(pictured(scene, { x: -0.9, y }), "coordinate", number));
  }
  grid.append(svg("path", { class: "lines", d: lines }));
  return grid;
}

/**
 * @param {Scene} scene
 * @param {Stone} stone
 */
function drawStone(scene, stone) {
  const disc = svg("circle", { r: STONE_RADIUS });
  const drawn = placed(pictured(scene, stone), `stone ${stone.colour}`, disc);
  if (stone.label)
    drawn.append(svg("text", stone.label.length > 2 ? { class: "long" } : {}, stone.label));
  drawn.dataset.cell = cellName(stone);
  return drawn;
}

/**
 * @param {Scene} scene
 * @param {Mark} mark
 */
function drawMark(scene, mark) {
  const ring = svg("circle", { r: STONE_RADIUS });
  const drawn = placed(pictured(scene, mark), `mark ${mark.kind}`, ring);
  drawn.dataset.cell = cellName(mark);
  return drawn;
}

/** A page may hold any number of these. Each fills the width of the element that it is put in. */
export class Board {
  element = svg("svg", { class: "board", role: "img", "aria-label": "Board" });

  /** @param {Scene} scene */
  draw(scene) {
    const box = [-1.4, -1.4, scene.width + 1.2, scene.height + 1.2];
    this.element.setAttribute("viewBox", box.map((length) => length * SPACING).join(" "));
    this.element.replaceChildren(
      drawGrid(scene),
      ...scene.stones.map((stone) => drawStone(scene, stone)),
      ...scene.marks.map((mark) => drawMark(scene, mark)),
    );
  }
}
