// Opens and saves: files, pasted text, links, and the games in the store.
import { lineInLink, linkTo } from "../model/link.js";
import { said, t } from "../model/words.js";

/** @import { Reading } from "../model/answers.js" */
/** @import { SavedGame } from "../model/store.js" */
/** @import { Controller } from "./controller.js" */

const SAVE_DELAY_MS = 200;
/** A larger tree would not fit the store, and would be slow to write at each step. */
const MOST_SAVED_NODES = 100000;
const MOST_FILE_MB = 256;

const freshId = () => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;

export class Keeper {
  #controller;
  #model;
  #timer = 0;

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
    this.#model = controller.model;
  }

  /** @returns {SavedGame} */
  snapshot() {
    const { id, time, game, state, path, livePath, match, isStudied } = this.#model;
    const sgf = game.sgf();
    const result = /\bRE\[(.)/.exec(sgf.split(";")[1])?.[1];
    const summary = {
      black: state.black,
      white: state.white,
      rule: state.rule,
      size: `${state.width}×${state.height}`,
      result: result ? ({ B: "black", W: "white" }[result] ?? "draw") : null,
    };
    return { id, time, sgf, rows: game.rows, path, livePath, match, isStudied, summary };
  }

  saveSoon() {
    this.#timer ||= setTimeout(() => {
      this.save();
      this.#controller.render();
    }, SAVE_DELAY_MS);
  }

  /** Saves now what is waiting to be saved. */
  save() {
    const { id, store, state, tree, match, behindProof } = this.#model;
    if (!this.#timer) return;
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (behindProof || tree.size > MOST_SAVED_NODES) return;
    const isEmpty = tree.line.length === 1 && state.stones.length === 0 && !state.comment;
    store.setGame(id, isEmpty && !match?.earlier.length ? null : this.snapshot());
    store.set("current", id);
  }

  /**
   * Another window has changed this game, so the one here goes on as a copy.
   * @param {StorageEvent} event
   */
  notice(event) {
    const model = this.#model;
    if (model.store.concerns(event, model.id)) model.id = freshId();
    model.store.revision++;
    this.#controller.render();
  }

  /**
   * Puts another game on the board, for study. False, with the old one still there, if it fails.
   * @param {() => void} load
   */
  replaceGame(load) {
    const model = this.#model;
    this.save();
    if (!this.#controller.attempt(load)) return false;
    Object.assign(model, { id: freshId(), time: Date.now(), match: null, livePath: [] });
    Object.assign(model, { isStudied: true, isPaused: false, tab: "study" });
    model.file = model.behindProof = model.brush = model.review = null;
    model.lastTurn = model.notice = null;
    return true;
  }

  /** Goes on with the game of the last visit, if there is one. */
  resume() {
    const saved = this.#model.store.game(this.#model.store.get("current"));
    return saved !== null && this.restore(saved);
  }

  /** @param {SavedGame} saved */
  restore({ id, time, sgf, rows, path, livePath, match, isStudied }) {
    const model = this.#model;
    if (!this.replaceGame(() => model.game.read("saved game", sgf, rows))) return false;
    Object.assign(model, { id, time, livePath, match, isStudied });
    model.tab = isStudied ? "study" : "play";
    model.follow(path);
    this.#controller.moved();
    return true;
  }

  /** @param {SavedGame} saved */
  forget(saved) {
    const { store } = this.#model;
    store.setGame(saved.id, null);
    store.retry();
    const run = () => {
      store.setGame(saved.id, saved);
      this.#controller.tell(null);
    };
    const remedy = { label: t("Restore"), run };
    this.#controller.tell({ text: t("The game was deleted."), remedy });
  }

  /** @param {File} file */
  async openFile(file) {
    if (file.size > MOST_FILE_MB * 2 ** 20)
      return this.#controller.tell({
        text: t("{0} is larger than {1} MB.", file.name, MOST_FILE_MB),
      });
    const bytes = await file.arrayBuffer().catch(() => null);
    if (bytes) this.#open(file.name, new Uint8Array(bytes), 1);
    else this.#controller.tell({ text: t("{0} cannot be read.", file.name) });
  }

  /** @param {string} text */
  openText(text) {
    if (!text.trim() || this.#openLinked(text)) return;
    // The byte-order mark says that this is UTF-8, whatever charset the text once declared.
    this.#open(t("pasted text"), new TextEncoder().encode(`\ufeff${text}`), 1);
  }

  /** The link is then dropped from the address, so that a reload keeps what was done since. */
  openLink() {
    if (this.#openLinked(location.hash))
      history.replaceState(null, "", location.href.split("#")[0]);
  }

  /** @param {string} link */
  #openLinked(link) {
    const line = lineInLink(link);
    if (line === null) return false;
    if (this.replaceGame(() => this.#model.game.read("link", line, "top")))
      this.#controller.moved();
    else this.#controller.tell({ text: t("This link is damaged or cut short.") });
    return true;
  }

  /**
   * Reads the open file again. The game takes the place of the unchanged one from there.
   * @param {number} [number]
   */
  reopen(number) {
    const { file, id, store } = this.#model;
    if (file && this.#open(file.name, file.bytes, number ?? file.number)) store.setGame(id, null);
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   * @param {number} number
   */
  #open(name, bytes, number) {
    const model = this.#model;
    const { game } = model;
    /** @type {Reading[]} */
    const readings = [];
    const tab = model.file?.bytes === bytes ? model.tab : "study";
    if (!this.replaceGame(() => readings.push(game.read(name, bytes, game.rows, number))))
      return false;
    model.file = { name, bytes, number, hasMore: readings[0].has_more };
    model.tab = tab;
    model.refresh();
    const text = this.#caveats(readings[0]).join(" ");
    model.notice = text ? { text } : null;
    this.#controller.moved();
    return true;
  }

  /** @param {Reading} reading */
  #caveats({ assumed_rule, assumed_offsets, replaced_text }) {
    const { state, tree } = this.#model;
    return [
      assumed_rule && t("It names no rule, so {0} was assumed.", said(state.rule)),
      assumed_offsets && t("Its numbers were read as offsets from the centre."),
      replaced_text && t("Some text was unreadable: choose its charset under Games."),
      tree.size > MOST_SAVED_NODES && t("It is too large to survive a reload: save your changes."),
    ].filter(Boolean);
  }

  download() {
    this.#controller.attempt(() => {
      const file = new Blob([this.#model.game.sgf()], { type: "application/x-go-sgf" });
      const link = document.createElement("a");
      link.href = URL.createObjectURL(file);
      link.download = `sente-${new Date(this.#model.time).toISOString().slice(0, 10)}.sgf`;
      link.click();
      URL.revokeObjectURL(link.href);
    });
  }

  async copyLink() {
    const link = (this.#model.link = linkTo(this.#model.game.line()));
    this.#controller.render();
    try {
      await navigator.clipboard.writeText(link);
      this.#controller.tell({ text: t("The link was copied.") });
    } catch {
      // It is shown, to be copied by hand.
    }
  }
}
