// Turns what a person does into changes of the model, and has the views drawn after each.
import { Refusal } from "../model/library.js";
import { capitalised, colourWord, said, t, useLanguage } from "../model/words.js";
import { Adviser } from "./adviser.js";
import { Keeper } from "./keeper.js";
import { Referee } from "./referee.js";
import { Tutor } from "./tutor.js";

/** @import { Model, Notice, Tab } from "../model/model.js" */
/** @import { Settings } from "../model/settings.js" */
/** @import { Thinker } from "../model/thinker.js" */

export class Controller {
  render = () => {};

  /**
   * @param {Model} model
   * @param {Thinker} player Makes the engines' moves, and reviews.
   * @param {Thinker} analyst Works on the current position.
   */
  constructor(model, player, analyst) {
    this.model = model;
    this.referee = new Referee(this, player);
    this.tutor = new Tutor(this, player);
    this.adviser = new Adviser(this, analyst);
    this.keeper = new Keeper(this);
  }

  /** @param {() => void} render */
  start(render) {
    this.#applySettings();
    if (!this.keeper.resume()) this.referee.begin(this.model.settings.terms);
    this.render = render;
    this.keeper.openLink();
    render();
  }

  /** After a change of the position, or of who is to act in it. */
  moved() {
    this.model.refresh();
    this.referee.proceed();
    this.adviser.restart();
    this.keeper.saveSoon();
    this.render();
  }

  /** @param {Notice | null} notice */
  tell(notice) {
    this.model.notice = notice;
    this.render();
  }

  /** @param {Error} error */
  engineFailed = (error) => this.tell({ text: t("The engine failed: {0}", error.message) });

  /**
   * False, with a notice that says why, when the library refuses.
   * @param {() => void} work
   */
  attempt(work) {
    try {
      work();
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const text = said(error.message);
      this.tell({ text: /^[a-z]\d|^\S+[.:]/.test(text) ? text : capitalised(text) });
      return false;
    }
  }

  /** @param {string} actions For whoever acts, be that an engine. */
  take(actions) {
    const { model } = this;
    const who = model.playerName(model.state.actor) || colourWord(model.state.actor);
    if (!this.attempt(() => model.game.play(actions))) return;
    if (model.isPlayed) model.game.promote();
    model.lastTurn = { who, actions };
    if (!model.actingEngine) model.noteEdit();
    this.moved();
  }

  /** @param {string} actions A person's. */
  act(actions) {
    if (this.model.awaitsPerson) this.take(actions);
  }

  /** @param {string} cell Chosen on the board. */
  choose(cell) {
    if (this.model.brush) this.tutor.paint(cell);
    else if (!this.model.state.stones.some((stone) => stone.cell === cell)) this.act(cell);
  }

  /** In a match, back to a person's turn. */
  undo() {
    const { model } = this;
    if (!model.mayUndo) return;
    const hasPerson = model.match?.seats.some((seat) => !seat.isEngine);
    model.isPaused = model.isPlayed && !hasPerson;
    do {
      if (!this.attempt(model.game.undo)) break;
      model.refresh();
    } while (hasPerson && model.actingEngine && model.mayUndo);
    model.lastTurn = null;
    model.noteEdit();
    this.moved();
  }

  /** @param {Tab} tab */
  show(tab) {
    const { model } = this;
    model.tab = tab;
    if (tab === "games") this.keeper.save();
    const isStudied = tab === "games" || tab === "settings" ? model.isStudied : tab !== "play";
    if (isStudied === model.isStudied) return this.render();
    model.isStudied = isStudied;
    model.brush = model.lastTurn = null;
    if (model.isPlayed) {
      this.tutor.stopReview();
      model.follow(model.livePath);
    } else if (model.state.result) {
      model.game.go(model.state.node); // A resigned game can be played on in study.
    }
    this.moved();
  }

  /** @param {Partial<Settings>} changes */
  configure(changes) {
    Object.assign(this.model.settings, changes);
    this.model.store.set("settings", this.model.settings);
    this.#applySettings();
    this.adviser.reconsider();
    this.render();
  }

  #applySettings() {
    const { game, settings } = this.model;
    useLanguage(settings.language);
    game.rows = settings.isRowOneAtBottom ? "bottom" : "top";
    this.attempt(() => {
      game.set("one_game", settings.readsOneGame);
      game.set("file_rule", settings.fileRule);
      game.set("charset", settings.charset);
    });
  }
}
