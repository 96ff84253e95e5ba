// What a person has chosen, and what a first visit gets.

/** @import { Catalogue } from "./answers.js" */
/** @import { Terms } from "./match.js" */

const GENTLE_LEVEL = 2;

/** For a first look at each move. By nodes, so that a review repeats; `usual` is the console's. */
export const REVIEW_NODES = { quick: 5000, usual: 50000, thorough: 200000 };

/** @param {Catalogue} catalogue */
export function firstSettings(catalogue) {
  const seat = { level: GENTLE_LEVEL, search: catalogue.searches[0], ms: 1000, variety: "rich" };
  /** @type {Terms} */
  const terms = {
    seats: [false, true].map((isEngine) => ({ ...seat, isEngine })),
    rule: "freestyle",
    width: 15,
    height: 15,
    opening: "none",
    games: 1,
  };
  return {
    terms,
    theme: matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "wood",
    language: "auto",
    isRowOneAtBottom: true,
    showsNumbers: false,
    showsForbidden: true,
    allowsUndo: true,
    allowsHints: true,
    showsRate: false,
    showsDots: false,
    showsHeat: false,
    showsLines: true,
    reviewNodes: REVIEW_NODES.usual,
    fileRule: "",
    charset: "",
    readsOneGame: false,
  };
}

/** @typedef {ReturnType<typeof firstSettings>} Settings */
