// What survives a reload. Each game has a key of its own, so that two windows, a full store or one
// damaged entry cannot cost the others. What the browser will not keep stays in memory.

/** @import { Rows } from "./answers.js" */
/** @import { Match } from "./match.js" */

/**
 * @typedef {object} SavedGame
 * @property {string} id
 * @property {number} time When it was begun or opened, as Date.now gives it.
 * @property {string} sgf
 * @property {Rows} rows Of that SGF.
 * @property {number[]} path To the current node: at each move, which of the variations.
 * @property {number[]} livePath The same, to where the match stands.
 * @property {Match | null} match
 * @property {boolean} isStudied
 * @property {{black: string, white: string, rule: string, size: string,
 *   result: string | null}} summary
 */

const STORE_VERSION = 1;
const STORE_PREFIX = "sente.";
const GAME_PREFIX = "game.";

export class Store {
  /** @type {Map<string, unknown>} What could not be written; null for what was removed. */
  #unwritten = new Map();
  /** Counts changes, so that a view knows when to list the games again. */
  revision = 0;
  /** @type {"refused" | "full" | "foreign" | null} Why not everything is being kept. */
  trouble = null;

  /**
   * Undefined for an entry that is damaged or of another version, which is left as it is.
   * @param {string} key
   */
  #stored(key) {
    const text = localStorage.getItem(STORE_PREFIX + key);
    try {
      const entry = text === null ? { version: STORE_VERSION, value: null } : JSON.parse(text);
      return entry.version === STORE_VERSION ? entry.value : undefined;
    } catch {
      return undefined;
    }
  }

  /**
   * @param {string} key
   * @returns {any} Null when there is none.
   */
  get(key) {
    if (this.#unwritten.has(key)) return this.#unwritten.get(key);
    try {
      const value = this.#stored(key);
      if (value === undefined) this.trouble = "foreign";
      return value ?? null;
    } catch {
      this.trouble = "refused";
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value Null removes it.
   */
  set(key, value) {
    this.revision++;
    this.#unwritten.set(key, structuredClone(value));
    try {
      if (this.#stored(key) === undefined) {
        this.trouble = "foreign";
        return;
      }
      const text = JSON.stringify({ version: STORE_VERSION, value });
      if (value === null) localStorage.removeItem(STORE_PREFIX + key);
      else localStorage.setItem(STORE_PREFIX + key, text);
      this.#unwritten.delete(key);
      if (this.#unwritten.size === 0 && this.trouble === "full") this.trouble = null;
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      this.trouble = isFull ? "full" : "refused";
    }
  }

  /** @type {(id: string) => SavedGame | null} */
  game = (id) => this.get(GAME_PREFIX + id);

  /** @type {(id: string, game: SavedGame | null) => void} */
  setGame = (id, game) => this.set(GAME_PREFIX + id, game);

  /** Tries again to write what did not fit. */
  retry() {
    for (const [key, value] of [...this.#unwritten]) this.set(key, value);
  }

  /** @type {(event: StorageEvent, id: string) => boolean} */
  concerns = (event, id) => event.key === STORE_PREFIX + GAME_PREFIX + id;

  /** The newest first. */
  games() {
    const keys = new Set([...this.#unwritten.keys()].map((key) => STORE_PREFIX + key));
    try {
      for (const key of Object.keys(localStorage)) keys.add(key);
    } catch {
      this.trouble = "refused";
    }
    const start = STORE_PREFIX + GAME_PREFIX;
    return [...keys]
      .flatMap((key) => (key.startsWith(start) && this.game(key.slice(start.length))) || [])
      .sort((a, b) => b.time - a.time);
  }
}
