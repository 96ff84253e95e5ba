// The Play tab: the game's terms, what a player may do besides moving, and the hints.
import { html } from "../../dom.js";
import { capitalised, colourWord, said, t, valueWords } from "../model/words.js";
import { adviceButton, adviceCard, hintToggles } from "./hint_controls.js";
import { TreeView } from "./tree_view.js";
import { button, heading, region, remark, row } from "./widgets.js";

/** @import { Controller } from "../controller/controller.js" */
/** @import { Model } from "../model/model.js" */

/** @param {Model} model */
function termsOf({ state, match, catalogue }) {
  const opening = catalogue.openings.find(({ name }) => name === state.opening && name !== "none");
  const facts = [
    capitalised(said(state.rule)),
    `${state.width}×${state.height}`,
    opening && said(opening.title),
    state.opening_name && said(state.opening_name),
    match && match.games > 1 && t("Game {0} of {1}", match.earlier.length + 1, match.games),
  ];
  return { facts, summary: opening && state.step ? said(opening.summary) : "" };
}

/**
 * What an engine makes of the position would be a hint to a person who plays it.
 * @param {Model} model
 */
function thoughtWords({ thought, match, state }) {
  if (!thought || !match?.seats.every((seat) => seat.isEngine)) return "";
  const value = t("{0} for {1}", valueWords(thought.moves[0]), colourWord(state.to_move));
  return `${t("Depth {0}", thought.depth)} · ${value}`;
}

export class PlayPanel {
  #controller;
  #terms = region();
  #actions = region();
  #thought = region();
  #hints = region();
  #moves;
  element = html("div", {}, this.#terms.element, this.#actions.element);

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
    this.#moves = new TreeView(controller);
    this.element.append(this.#thought.element, this.#hints.element, this.#moves.element);
  }

  render() {
    const { model } = this.#controller;
    const { match, settings } = model;
    const { facts, summary } = termsOf(model);
    this.#terms.show([facts, summary], () => [
      row(...facts.map((fact) => fact && html("span", { class: "tag" }, fact))),
      summary && remark(summary),
    ]);
    const isWatched = Boolean(match?.seats.every((seat) => seat.isEngine));
    const turn = [model.awaitsPerson, model.isPaused, model.state.actions, model.advice];
    this.#actions.show([!match, isWatched, turn, settings], () => this.#buttons(isWatched));
    const thought = thoughtWords(model);
    this.#thought.show(thought, () => [thought && remark(thought)]);
    const hasHints = match && !isWatched && settings.allowsHints;
    this.#hints.show([Boolean(hasHints), settings], () => [
      ...(hasHints ? [heading(t("Hints")), ...hintToggles(this.#controller)] : []),
      heading(t("Moves")),
    ]);
    this.#moves.render();
  }

  /** @param {boolean} isWatched */
  #buttons(isWatched) {
    const controller = this.#controller;
    const { model, referee } = controller;
    if (!model.match) {
      const play = !model.isOver && (() => referee.playFromHere());
      return [
        remark(t("Nobody is playing this game.")),
        row(button("play-on", t("Play from here"), play)),
      ];
    }
    if (isWatched) {
      const face = model.isPaused ? t("Go on") : t("Pause");
      return [row(button("pause", face, () => referee.togglePause()))];
    }
    const act = (/** @type {string} */ action) =>
      model.awaitsPerson && (() => controller.act(action));
    return [
      row(
        model.settings.allowsHints && adviceButton(controller),
        model.state.actions.includes("pass") && button("pass", t("Pass"), act("pass")),
        button("resign", t("Resign"), act("resign")),
      ),
      adviceCard(controller),
    ];
  }
}
