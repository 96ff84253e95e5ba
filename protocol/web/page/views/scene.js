// What the board shows of the model.
import { pointNamed } from "../../board.js";
import { briefValue, otherColour } from "../model/words.js";

/** @import { Mark, Scene, Stone } from "../../board.js" */
/** @import { Line } from "../model/answers.js" */
/** @import { Model } from "../model/model.js" */

const BEST_FEW = 3;
const MOST_DOTS = 10;

/** @type {(cell: string, kind: string, more?: Partial<Mark>) => Mark} */
const markAt = (cell, kind, more) => ({ ...pointNamed(cell), kind, ...more });

/** @param {Line} line */
function logOdds({ win_rate }) {
  const rate = Math.min(Math.max(win_rate, 1e-4), 1 - 1e-4);
  return Math.log(rate / (1 - rate));
}

/**
 * By odds, so that the better moves stand out also where the game is nearly decided.
 * @param {Line[]} moves
 */
function heatMarks(moves) {
  return moves.map((line) => {
    if (line.proven === "loss") return markAt(line.move, "heat lost");
    const opacity = 0.8 * Math.exp((logOdds(line) - logOdds(moves[0])) / 1.5);
    return markAt(line.move, "heat", { isSquare: true, opacity });
  });
}

/**
 * Moves that are equal, as symmetric ones are, are shown alike unless there are too many.
 * @param {Line[]} moves
 */
function dotMarks(moves) {
  const sound = moves.filter((line) => line.proven !== "loss");
  const few = sound.slice(0, BEST_FEW);
  const equal = sound.filter((line) => line.win_rate >= few[few.length - 1].win_rate);
  return (equal.length > MOST_DOTS ? few : equal).map((line) => {
    const kind = line.win_rate === moves[0].win_rate ? "dot best" : "dot";
    return markAt(line.move, kind, { label: briefValue(line) });
  });
}

/** @param {Model} model */
function adviceMarks({ analysis, settings, advice, finding, judgement, isPlayed }) {
  const moves = analysis?.moves ?? [];
  const { win, defences = [], unknown = [] } = finding?.answer ?? {};
  const better = !isPlayed && judgement?.is_fault && judgement.best?.move;
  const advised = advice?.match(/[a-z]\d+/g) ?? [];
  return [
    ...(settings.showsHeat ? heatMarks(moves) : []),
    ...(settings.showsDots && !finding ? dotMarks(moves) : []),
    ...advised.map((cell) => markAt(cell, "advice")),
    ...(win ? [markAt(win.move, "advice")] : []),
    ...defences.map((line) => markAt(line.move, "dot defence", { label: briefValue(line) })),
    ...unknown.map((cell) => markAt(cell, "label", { label: "?" })),
    ...(better && better !== judgement.move ? [markAt(better, "better")] : []),
  ];
}

/** @param {Model} model */
function ruleMarks({ state, settings, awaitsPerson }) {
  const { step, legal, forbidden, labels } = state;
  const zone = awaitsPerson && (step?.within || step?.outside) ? legal : [];
  const fouls = settings.showsForbidden && legal.length > 0 ? Object.keys(forbidden) : [];
  return [
    ...zone.map((cell) => markAt(cell, "zone", { isSquare: true })),
    ...fouls.map((cell) => markAt(cell, "forbidden", { label: "×" })),
    ...Object.entries(labels).map(([cell, text]) =>
      markAt(cell, "label", { label: [...text].slice(0, 3).join("") }),
    ),
  ];
}

/**
 * @param {Model} model
 * @returns {Stone[]}
 */
function stonesOf({ state, settings, preview }) {
  const hasNumbers = settings.showsNumbers && !preview;
  const stones = state.stones.map(({ cell, colour, number }) => ({
    ...pointNamed(cell),
    colour,
    label: hasNumbers && number > 0 ? String(number) : "",
  }));
  /** @type {Stone[]} */
  const offers = (state.step?.offers ?? []).map((cell, index) => ({
    ...pointNamed(cell),
    colour: "black",
    kind: "offer",
    label: String.fromCharCode("A".charCodeAt(0) + index),
  }));
  const previewed = preview?.cells.map((cell, index) => ({
    ...pointNamed(cell),
    colour: index % 2 ? otherColour(preview.first) : preview.first,
    kind: "preview",
    label: String(index + 1),
  }));
  return [...stones, ...offers, ...(previewed ?? [])];
}

/**
 * @param {Model} model
 * @returns {Scene}
 */
export function sceneOf(model) {
  const { state, settings, preview } = model;
  const last = state.stones.at(-1);
  const marks = preview ? [] : [...ruleMarks(model), ...adviceMarks(model)];
  if (last?.number) marks.push(markAt(last.cell, settings.showsNumbers ? "last" : "last small"));
  return {
    width: state.width,
    height: state.height,
    rows: model.game.rows,
    stones: stonesOf(model),
    marks,
    line: state.winning_line.map(pointNamed),
  };
}
