// The page of `sente review --html`: one board, and beside it the curve and faults of its game.
import { cellName } from "./board.js";
import { lineChart } from "./chart.js";
import { html, table } from "./dom.js";
import { Replay, gameLink, parseStones, playerName } from "./replay.js";

/** @import { Child } from "./dom.js" */
/** @import { StoredGame } from "./replay.js" */

/**
 * @typedef {object} JudgedMove
 * @property {number} number From 1. A review that was interrupted lacks the first moves.
 * @property {number} black_win_rate
 * @property {string} score For the mover, in words.
 * @property {string} verdict
 * @property {boolean} is_fault
 * @property {string} [advice] For a fault that a better move avoids.
 * @property {string} [better] That move.
 */

/** @typedef {StoredGame & {judged: JudgedMove[]}} ReviewedGame */

/** @param {ReviewedGame} game */
function moveNotes(game) {
  return parseStones(game.moves).map((stone, index) => {
    const move = game.judged.find(({ number }) => number === index + 1);
    if (!move) return { text: "not reviewed" };
    const advice = move.advice ? `: ${move.advice}` : "";
    const text = `${move.score} for ${playerName(stone)}, ${move.verdict}${advice}`;
    return { text, better: move.better };
  });
}

/**
 * @param {ReviewedGame} game
 * @param {number} index
 */
function winRateCurve(game, index) {
  return lineChart({
    xLabel: "Move",
    yLabel: "Black's win rate, %",
    points: game.judged.map((move) => ({
      x: move.number,
      y: 100 * move.black_win_rate,
      link: gameLink(index, move.number),
      isMarked: move.is_fault,
    })),
    guides: [{ y: 50, label: "" }],
    yRange: [0, 100],
  });
}

/**
 * @param {ReviewedGame} game
 * @param {number} index
 */
function faultTable(game, index) {
  const faults = game.judged.filter((move) => move.is_fault);
  if (faults.length === 0) return html("p", {}, "No mistakes were found.");
  const stones = parseStones(game.moves);
  /** @param {JudgedMove} move */
  const link = ({ number }) => {
    const stone = stones[number - 1];
    const text = `${number}. ${playerName(stone)} ${cellName(stone)}`;
    return html("a", { href: gameLink(index, number) }, text);
  };
  /** @param {JudgedMove} move */
  const grade = ({ verdict }) =>
    html("span", { class: verdict === "inaccuracy" ? "" : "bad" }, verdict);
  return table(faults, [
    { heading: "Move", cell: link, isText: true },
    { heading: "Verdict", cell: grade, isText: true },
    { heading: "After", cell: (move) => move.score },
    { heading: "Instead", cell: (move) => move.advice, isText: true },
  ]);
}

/**
 * @param {ReviewedGame[]} games At least one.
 * @returns {Child[]}
 */
export function reviewReport(games) {
  const findings = html("section");
  const replay = new Replay(games, (index) => {
    const game = games[index];
    const title = html("p", {}, game.title);
    findings.replaceChildren(title, winRateCurve(game, index), faultTable(game, index));
    return moveNotes(game);
  });
  const help =
    "Click the curve or a move, or use the arrow keys. A blue ring marks the better move.";
  return [
    html("div", { class: "beside" }, replay.element, findings),
    html("p", { class: "muted" }, help),
  ];
}
