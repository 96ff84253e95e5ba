// Steps through finished games on a board. It takes the page's arrow keys, so a page has only one.
import { Board, cellName, pointNamed } from "./board.js";
import { html } from "./dom.js";

/** @import { Mark, Stone } from "./board.js" */

/**
 * As html_report_add_game writes it.
 * @typedef {object} StoredGame
 * @property {string} title
 * @property {number} width
 * @property {number} height
 * @property {"bottom"} [rows] Where row 1 is, unless on top.
 * @property {string} setup Stones with their colours: "Bh8Wi9".
 * @property {string} moves The same.
 * @property {string} [result]
 * @property {string} [reason]
 */

/** @typedef {{text: string, better?: string}} MoveNote `better` is a cell to ring. */

/**
 * @param {string} text
 * @returns {Stone[]}
 */
export function parseStones(text) {
  return [...text.matchAll(/([BW])([a-z]\d+)/g)].map(([, colour, cell]) => ({
    ...pointNamed(cell),
    colour: colour === "B" ? "black" : "white",
  }));
}

/** @param {Stone} stone */
export function playerName(stone) {
  return stone.colour === "black" ? "Black" : "White";
}

/**
 * A link to this shows that game. While it is shown at that move, the link has the class "current".
 * @param {number} index
 * @param {number} [moveCount] By default, all.
 */
export function gameLink(index, moveCount) {
  return `#game-${index + 1}${moveCount === undefined ? "" : `-${moveCount}`}`;
}

const REPLAY_STEPS = [
  { key: "Home", face: "|<", title: "Start (Home)", moves: -Infinity },
  { key: "ArrowLeft", face: "<", title: "Back (left arrow)", moves: -1 },
  { key: "ArrowRight", face: ">", title: "Forward (right arrow)", moves: 1 },
  { key: "End", face: ">|", title: "End (End)", moves: Infinity },
];

export class Replay {
  #games;
  #onGame;
  #index = -1;
  #moveCount = 0;
  /** @type {(MoveNote | undefined)[]} */
  #notes = [];
  #board = new Board();
  #chooser = html("select", { "aria-label": "Game" });
  #slider = html("input", { type: "range", min: 0, "aria-label": "Move" });
  #numbers = html("input", { type: "checkbox", checked: "" });
  #status = html("p", { class: "status", "aria-live": "polite" });
  #note = html("p", { class: "note" });

  /**
   * @param {StoredGame[]} games At least one.
   * @param {(index: number) => (MoveNote | undefined)[]} [onGame] Is called when another game comes
   *   on show, and gives the notes of its moves.
   */
  constructor(games, onGame = () => []) {
    this.#games = games;
    this.#onGame = onGame;
    for (const game of games) this.#chooser.add(new Option(game.title));
    this.#chooser.onchange = () => this.#show(this.#chooser.selectedIndex, Infinity);
    this.#slider.oninput = () => this.#show(this.#index, this.#slider.valueAsNumber);
    this.#numbers.onchange = () => this.#step(0);
    const buttons = REPLAY_STEPS.map(({ face, title, moves }) => {
      const button = html("button", { title }, face);
      button.onclick = () => this.#step(moves);
      return button;
    });
    const numbers = html("label", {}, this.#numbers, " Numbers");
    const controls = html("div", { class: "controls" }, ...buttons, this.#slider, numbers);
    const parts = [this.#chooser, this.#board.element, controls, this.#status, this.#note];
    this.element = html("div", { class: "replay" }, ...parts);

    addEventListener("keydown", (event) => this.#onKey(event));
    addEventListener("click", (event) => this.#onClick(event));
    addEventListener("hashchange", () => this.#follow(location.hash));
    // Links can be marked and followed only once the caller has put them on the page.
    queueMicrotask(() => this.#follow(location.hash) || this.#show(0, Infinity));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const step = REPLAY_STEPS.find(({ key }) => key === event.key);
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.#step(step.moves);
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const link = event.target instanceof Element && event.target.closest("a");
    if (link && this.#follow(link.getAttribute("href") ?? "")) event.preventDefault();
  }

  /** @param {string} link */
  #follow(link) {
    const [, number, moveCount] = /^#game-(\d+)(?:-(\d+))?$/.exec(link) ?? [];
    const index = Number(number) - 1;
    if (!this.#games[index]) return false;
    this.#show(index, Number(moveCount ?? Infinity));
    this.#board.element.scrollIntoView({ block: "nearest" });
    return true;
  }

  /** @param {number} moves */
  #step(moves) {
    this.#show(this.#index, this.#moveCount + moves);
  }

  /**
   * @param {number} index
   * @param {number} wantedMoves
   */
  #show(index, wantedMoves) {
    const game = this.#games[index];
    const moves = parseStones(game.moves);
    const count = Math.max(0, Math.min(wantedMoves, moves.length));
    if (index !== this.#index) this.#notes = this.#onGame(index);
    this.#index = this.#chooser.selectedIndex = index;
    this.#moveCount = count;
    this.#slider.max = String(moves.length);
    this.#slider.valueAsNumber = count;

    const note = this.#notes[count - 1];
    this.#draw(game, moves.slice(0, count), note);
    this.#status.textContent = describeMove(game, moves, count);
    this.#note.textContent = note?.text ?? "";
    for (const link of document.querySelectorAll("a"))
      link.classList.toggle("current", link.getAttribute("href") === gameLink(index, count));
  }

  /**
   * @param {StoredGame} game
   * @param {Stone[]} moves
   * @param {MoveNote | undefined} note
   */
  #draw({ width, height, rows, setup }, moves, note) {
    const hasNumbers = this.#numbers.checked;
    const played = moves.map((move, i) => (hasNumbers ? { ...move, label: String(i + 1) } : move));
    /** @type {Mark[]} */
    const marks = moves.slice(-1).map(({ x, y }) => ({ x, y, kind: "last" }));
    if (note?.better) marks.push({ ...pointNamed(note.better), kind: "better" });
    this.#board.draw({ width, height, rows, stones: [...parseStones(setup), ...played], marks });
  }
}

/**
 * @param {StoredGame} game
 * @param {Stone[]} moves
 * @param {number} count
 */
function describeMove({ result, reason }, moves, count) {
  const last = moves[count - 1];
  let text = `Move ${count} of ${moves.length}`;
  if (last) text += `: ${playerName(last)} ${cellName(last)}`;
  if (result && count === moves.length)
    text += `. ${result[0].toUpperCase()}${result.slice(1)}${reason ? ` (${reason})` : ""}`;
  return text;
}
