// Runs a match: begins its games, and asks each engine for its turn.
import { firstSeatPoints, followingGame, isSeriesOver, matchOn } from "../model/match.js";

/** @import { Match, Terms } from "../model/match.js" */
/** @import { Thinker } from "../model/thinker.js" */
/** @import { Controller } from "./controller.js" */

/** So that the eye can follow an engine that needs no time. */
const LEAST_TURN_MS = 300;
const BETWEEN_GAMES_MS = 2500;

export class Referee {
  #controller;
  #model;
  #thinker;
  #timer = 0;

  /**
   * @param {Controller} controller
   * @param {Thinker} thinker
   */
  constructor(controller, thinker) {
    this.#controller = controller;
    this.#model = controller.model;
    this.#thinker = thinker;
  }

  /**
   * False when the library refuses the terms.
   * @param {Terms} terms
   */
  begin(terms) {
    return this.#beginGame(matchOn(terms));
  }

  nextGame() {
    const { match, settings } = this.#model;
    if (match) this.#beginGame(followingGame(match, settings.terms.games));
  }

  /** @param {Match} match */
  #beginGame(match) {
    const { rule, width, height, opening } = match;
    return this.#seat(match, () => this.#model.game.start(rule, `${width}x${height}`, opening));
  }

  /** A new game from the current position, in which a person acts first, against an engine. */
  playFromHere() {
    const { game, state, settings } = this.#model;
    const { seats } = settings.terms;
    const engine = { ...(seats.find((seat) => seat.isEngine) ?? seats[1]), isEngine: true };
    const pair = [{ ...engine, isEngine: false }, engine];
    if (state.actor !== state.opener) pair.reverse();
    const { rule, width, height, opening } = state;
    const line = game.line();
    const match = matchOn({ seats: pair, rule, width, height, opening, games: 1 });
    this.#seat(match, () => game.read("position", line, "top"));
  }

  /**
   * @param {Match} match
   * @param {() => void} load
   */
  #seat(match, load) {
    const model = this.#model;
    if (!this.#controller.keeper.replaceGame(load)) return false;
    Object.assign(model, { match, isStudied: false, tab: "play" });
    model.refresh();
    model.game.set("black", model.playerName("black"));
    model.game.set("white", model.playerName("white"));
    this.#controller.moved();
    return true;
  }

  togglePause() {
    this.#model.isPaused = !this.#model.isPaused;
    this.#controller.moved();
  }

  /** Drops what was under way, and sets going whatever the position calls for. */
  proceed() {
    const model = this.#model;
    const { match } = model;
    clearTimeout(this.#timer);
    if (!model.review || model.review.moves) this.#thinker.cancel();
    if (!match || !model.isPlayed) return;
    match.points = firstSeatPoints(match, model.state);
    if (model.isPaused) return;
    if (model.actingEngine) this.#think(match).catch(this.#controller.engineFailed);
    else if (model.isOver && !isSeriesOver(match) && match.seats.every((seat) => seat.isEngine))
      this.#timer = setTimeout(() => this.nextGame(), BETWEEN_GAMES_MS);
  }

  /** @param {Match} match */
  async #think(match) {
    const model = this.#model;
    if (!model.actingEngine) return;
    const { level, search, ms, variety } = model.actingEngine;
    const seed = match.seed + match.earlier.length * 1000 + model.depth;
    const started = performance.now();
    const actions = await this.#thinker.run(
      { kind: "think", line: model.game.line(), settings: { level, search, ms, variety, seed } },
      (thought) => {
        model.thought = thought;
        this.#controller.render();
      },
    );
    const wait = started + LEAST_TURN_MS - performance.now();
    this.#timer = setTimeout(() => this.#controller.take(actions), wait);
  }
}
