// Who plays, and the score of their series. The two seats take turns at opening the games.
import { t } from "./words.js";

/** @import { Colour, State } from "./answers.js" */

/**
 * @typedef {object} Seat
 * @property {boolean} isEngine
 * @property {number} level
 * @property {string} search
 * @property {number} ms
 * @property {string} variety
 */

/**
 * @typedef {object} Terms What is chosen for a new game.
 * @property {Seat[]} seats
 * @property {string} rule
 * @property {number} width
 * @property {number} height
 * @property {string} opening
 * @property {number} games
 */

/**
 * @typedef {object} Standing
 * @property {number[]} earlier The first seat's points from each earlier game.
 * @property {number | null} points The same from this one, once it is over.
 * @property {number} seed
 */

/** @typedef {Terms & Standing} Match */

/** @type {(terms: Terms) => Match} */
export const matchOn = (terms) => ({
  ...structuredClone(terms),
  earlier: [],
  points: null,
  seed: Math.floor(Math.random() * 2 ** 31),
});

/** @type {(match: Match, state: State, colour: Colour) => number} */
export const seatHolding = (match, state, colour) =>
  (match.earlier.length + (colour === state.opener ? 0 : 1)) % 2;

/** @type {(match: Match, state: State) => number | null} */
export function firstSeatPoints(match, state) {
  if (!state.result) return null;
  return state.result === "draw" ? 0.5 : 1 - seatHolding(match, state, state.result);
}

/** @type {(match: Match) => number[]} */
const pointsByGame = ({ earlier, points }) => (points === null ? earlier : [...earlier, points]);

/** @type {(match: Match, seat: number) => number} */
export const seatScore = (match, seat) =>
  pointsByGame(match).reduce((sum, points) => sum + (seat === 0 ? points : 1 - points), 0);

/** @type {(match: Match) => boolean} */
export const isSeriesOver = (match) => pointsByGame(match).length >= match.games;

/**
 * The colours swap. A series that is over goes on for as many games again.
 * @type {(match: Match, games: number) => Match}
 */
export const followingGame = (match, games) => ({
  ...match,
  earlier: pointsByGame(match),
  points: null,
  games: match.games + (isSeriesOver(match) ? games : 0),
});

/** @type {(terms: Terms, seat: number) => string} */
export function seatName({ seats }, seat) {
  if (seats[seat].isEngine) return t("Sente, level {0}", seats[seat].level);
  return seats[1 - seat].isEngine ? t("You") : t("Player {0}", seat + 1);
}
