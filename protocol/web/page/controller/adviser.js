// Works on the current position: hints, best lines, and the solver's findings.

/** @import { Job, Thinker } from "../model/thinker.js" */
/** @import { Controller } from "./controller.js" */

/** Each look builds on the table of the last. Short ones first, since positions pass quickly. */
const LOOKS_MS = [60, 150, 400, 1000, 2500, 6000];
const BEST_LINES = 5;
const EVERY_MOVE = 0;
const ADVICE_MS = 700;
const SOLVER_MS = 10000;

export class Adviser {
  #controller;
  #model;
  #thinker;
  /** @type {number | null} How many moves are being analysed. */
  #count = null;

  /**
   * @param {Controller} controller
   * @param {Thinker} thinker
   */
  constructor(controller, thinker) {
    this.#controller = controller;
    this.#model = controller.model;
    this.#thinker = thinker;
  }

  /** Win rates say nothing of an opening's steps, where the colours may yet be swapped. */
  #wantedCount() {
    const { settings, mayHint, isPlayed, state, review } = this.#model;
    if (!mayHint || state.step || (review && !review.moves)) return null;
    if (settings.showsRate || settings.showsHeat) return EVERY_MOVE;
    return settings.showsDots || (settings.showsLines && !isPlayed) ? BEST_LINES : null;
  }

  restart() {
    this.#thinker.cancel();
    this.#count = this.#wantedCount();
    if (this.#count !== null) this.#analyse(this.#count).catch(this.#controller.engineFailed);
  }

  /** After a change of settings. A question that is being answered goes first. */
  reconsider() {
    const model = this.#model;
    if (!model.mayHint) model.advice = null;
    const isAsked = model.advice === "" || model.finding?.answer === null;
    if (this.#wantedCount() === this.#count) return;
    model.analysis = null;
    if (!isAsked) this.restart();
  }

  /** @param {number} count */
  async #analyse(count) {
    const model = this.#model;
    const line = model.game.line();
    for (const ms of LOOKS_MS) {
      const analysis = await this.#thinker.run({ kind: "analyze", line, settings: { ms }, count });
      if (analysis.moves[0]?.proven || analysis.depth >= (model.analysis?.depth ?? 1))
        model.analysis = analysis;
      this.#controller.render();
    }
  }

  /**
   * @param {Job["kind"]} kind
   * @param {Job["settings"]} settings
   * @param {(answer: any) => void} keep
   */
  #ask(kind, settings, keep) {
    const model = this.#model;
    if (model.advice === "" && kind !== "think") model.advice = null;
    if (model.finding?.answer === null && kind === "think") model.finding = null;
    this.#controller.render();
    const answered = (/** @type {unknown} */ answer) => {
      keep(answer);
      this.restart();
      this.#controller.render();
    };
    this.#thinker
      .run({ kind, line: model.game.line(), settings })
      .then(answered, this.#controller.engineFailed);
  }

  /** The whole turn that the engine would take, also in an opening. */
  advise() {
    const model = this.#model;
    if (!model.mayHint) return;
    model.advice = "";
    const settings = { ms: ADVICE_MS, level: model.catalogue.levels };
    this.#ask("think", settings, (actions) => (model.advice = actions));
  }

  /** @param {"solve" | "defend"} kind */
  find(kind) {
    const model = this.#model;
    model.finding = { kind, answer: null };
    this.#ask(kind, { ms: SOLVER_MS }, (answer) => (model.finding = { kind, answer }));
  }

  dismissFinding() {
    this.#model.finding = this.#model.preview = null;
    this.restart();
    this.#controller.render();
  }
}
