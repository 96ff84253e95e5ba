// The page's languages. English is the key, and {0}, {1} stand for values.
import { CHINESE } from "./chinese.js";

/** @import { Colour, Value } from "./answers.js" */

/** @param {string} choice "en", "zh", or "auto" for the one that the browser prefers. */
export function useLanguage(choice) {
  const wanted = [choice, ...navigator.languages].find((tag) => /^(en|zh)\b/i.test(tag)) ?? "en";
  document.documentElement.lang = /^zh/i.test(wanted) ? "zh-Hans" : "en";
}

const isChinese = () => document.documentElement.lang !== "en";

/**
 * @param {string} english
 * @param {(string | number)[]} values
 */
export function t(english, ...values) {
  const text = isChinese() && Object.hasOwn(CHINESE, english) ? CHINESE[english] : english;
  return text.replace(/\{(\d)\}/g, (_, index) => String(values[index]));
}

/** What the library says with values in it. */
const LIBRARY_PHRASES = [
  "{0} makes five at {1}",
  "five follows at {0} or {1}",
  "Black may not block at {0} ({1})",
  "{0} wins by force within {1} moves",
  "{0} has been offered already",
  "{0} is symmetric to the offer {1}",
  "{0} is not among the offers",
  "{0} is forbidden for Black: {1}",
  "stone {0} must be {1}, and {2} is not",
  "within the central {0}",
  "outside the central {0}",
  "{0} needs a board of at least {1}",
  "{0} at {1}",
].map((english) => {
  const pattern = english.replace(/[()]/g, "\\$&").replace(/\{\d\}/g, "(.{1,40})");
  return { english, pattern: new RegExp(`^${pattern}$`) };
});

/**
 * The library's English in the page's language, or as it is if it is not known.
 * @param {string} text
 * @returns {string}
 */
export function said(text) {
  if (!isChinese()) return text;
  if (Object.hasOwn(CHINESE, text)) return CHINESE[text];
  for (const { english, pattern } of LIBRARY_PHRASES) {
    const match = pattern.exec(text);
    if (match) return t(english, ...match.slice(1).map(said));
  }
  return text;
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Colour} colour */
export const colourWord = (colour) => (colour === "black" ? t("Black") : t("White"));

/** @type {(colour: Colour) => Colour} */
export const otherColour = (colour) => (colour === "black" ? "white" : "black");

/** @param {string} result */
export function resultWords(result) {
  if (result === "draw") return t("Draw");
  return result === "black" ? t("Black wins") : t("White wins");
}

/**
 * Only a proven result is ever shown as certain.
 * @param {Value} value
 */
export function valueWords({ win_rate, proven }) {
  if (proven) return proven === "win" ? t("Win") : t("Loss");
  return `${(100 * win_rate).toFixed(1)}%`;
}

/** @param {Value} value In two letters, to fit a point. */
export function briefValue({ win_rate, proven }) {
  if (proven) return proven === "win" ? t("W") : t("L");
  return String(Math.min(Math.max(Math.round(100 * win_rate), 1), 99));
}

/**
 * "take White, h8, 5 fifth moves"
 * @param {string} actions
 */
export function actionWords(actions) {
  const words = actions.split(" ").map((action) => {
    if (action === "black") return t("take Black");
    if (action === "white") return t("take White");
    if (action === "add") return t("add two stones");
    if (action === "pass") return t("pass");
    if (action === "resign") return t("resign");
    return /^\d+$/.test(action) ? t("fifth moves: {0}", action) : action;
  });
  return words.join(t(", "));
}
