// The two players, and what is to happen next: each step of an opening with its choices.
import { html } from "../../dom.js";
import { isSeriesOver, seatHolding, seatScore } from "../model/match.js";
import { actionWords, capitalised, colourWord, resultWords, said, t } from "../model/words.js";
import { Region, button, disc, row } from "./widgets.js";

/** @import { Controller } from "../controller/controller.js" */
/** @import { Colour, State, Step } from "../model/answers.js" */
/** @import { Model } from "../model/model.js" */

/** @type {(state: State, step: Step) => string} */
function stonePrompt({ stones, to_move }, { within, outside }) {
  const values = [stones.length + 1, colourWord(to_move), within || outside];
  if (within === 1) return t("Place stone {0} ({1}) on the centre.", ...values);
  if (within) return t("Place stone {0} ({1}) within the central {2}×{2}.", ...values);
  if (outside) return t("Place stone {0} ({1}) outside the central {2}×{2}.", ...values);
  return t("Place stone {0} ({1}).", ...values);
}

/** @type {(state: State, step: Step) => string} */
function stepPrompt(state, step) {
  const { actions } = state;
  if (actions.includes("stone")) return stonePrompt(state, step);
  if (actions.includes("offer"))
    return t("Offer fifth move {0} of {1}.", step.offers.length + 1, step.declared);
  if (actions.includes("keep")) return t("Keep one of Black's fifth moves.");
  if (!actions.includes("black")) return t("How many fifth moves must Black offer?");
  if (!step.declared) return t("Choose your colour.");
  return t("Choose your colour. Fifth moves to be offered: {0}.", step.declared);
}

/**
 * A headline, and a line under it.
 * @param {Model} model
 */
function statusWords(model) {
  const { state, match, lastTurn, isPlayed } = model;
  const turn = lastTurn ? t("{0}: {1}", lastTurn.who, actionWords(lastTurn.actions)) : "";
  if (model.brush) return [t("Setting up"), t("Click a point to put a stone down or take it off.")];
  if (state.result) return [resultWords(state.result), capitalised(said(state.reason ?? ""))];
  if (model.actingEngine) return [model.isPaused ? t("Paused") : t("Sente is thinking…"), turn];
  if (state.step) return [stepPrompt(state, state.step), turn];
  if (!isPlayed || !match?.seats.some((seat) => seat.isEngine))
    return [t("{0} to move", colourWord(state.to_move)), turn];
  const invitation = state.stones.length === 0 ? t("Click a point. Five in a row wins.") : "";
  return [t("Your move"), turn || invitation];
}

/** @param {Controller} controller */
function choiceButtons(controller) {
  const { model, referee } = controller;
  const { state, match } = model;
  if (match && model.isPlayed && model.isOver) {
    const next = isSeriesOver(match) ? t("Play again") : t("Next game");
    const review = () => {
      controller.show("review");
      if (model.depth > 0) controller.tutor.review();
    };
    return [
      button("next-game", next, () => referee.nextGame(), { class: "primary" }),
      button("review-game", t("Review the game"), review),
    ];
  }
  if (!state.step || !model.awaitsPerson) return [];
  const { fewest, most } = state.step;
  /** @type {(action: string, ...face: (string | Node)[]) => HTMLElement} */
  const choice = (action, ...face) => button(`do-${action}`, face, () => controller.act(action));
  return state.actions.flatMap((action) => {
    if (action === "black") return choice(action, disc(action), t("Take Black"));
    if (action === "white") return choice(action, disc(action), t("Take White"));
    if (action === "add") return choice(action, t("Add two stones"));
    if (action !== "declare") return [];
    if (fewest === most) return choice(String(most), t("Offer {0} fifth moves", most));
    const numbers = Array.from({ length: most - fewest + 1 }, (_, i) => String(fewest + i));
    return numbers.map((number) => choice(number, number));
  });
}

/** @type {(model: Model, colour: Colour) => {name: string, score: string, acts: boolean}} */
function seatFacts(model, colour) {
  const { match, state } = model;
  const hasScore = match && match.games > 1;
  return {
    name: model.playerName(colour) || colourWord(colour),
    score: hasScore ? String(seatScore(match, seatHolding(match, state, colour))) : "",
    acts: !state.result && state.actor === colour,
  };
}

export class Status {
  #controller;
  seats = new Region(html("div", { class: "seats" }));
  #words = new Region(html("div", { id: "status" }));
  #choices = new Region(html("div", { class: "region", id: "choices" }));
  #announcer = html("p", { id: "announcer", class: "unseen", role: "status" });
  element = html("section", { class: "status" }, this.#words.element, this.#choices.element);

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
    this.element.append(this.#announcer);
  }

  render() {
    const { model } = this.#controller;
    const { state, match } = model;
    /** @type {Colour[]} */
    const colours = ["black", "white"];
    const seats = colours.map((colour) => ({ colour, ...seatFacts(model, colour) }));
    this.seats.show(seats, () =>
      seats.map(({ colour, name, score, acts }) =>
        html(
          "div",
          { class: acts ? "seat acts" : "seat", title: name },
          disc(colour),
          name !== colourWord(colour) && html("span", { class: "unseen" }, colourWord(colour)),
          html("span", { class: "name" }, name),
          score && html("span", { class: "score" }, score),
        ),
      ),
    );

    const [headline, detail] = statusWords(model);
    this.#words.show([headline, detail], () => [
      html("strong", {}, headline),
      html("p", {}, detail),
    ]);
    const facts = [
      state.actions,
      state.step,
      model.awaitsPerson,
      model.isOver,
      model.isPlayed,
      match,
    ];
    this.#choices.show(facts, () => {
      const buttons = choiceButtons(this.#controller);
      return [buttons.length > 0 && row(...buttons)];
    });

    const last = state.stones.at(-1);
    const move =
      last?.number && t("Move {0}: {1} {2}", last.number, colourWord(last.colour), last.cell);
    const isPlain = model.lastTurn?.actions === last?.cell && !state.result;
    const news = [move, !isPlain && detail, headline].filter(Boolean).join(t(". "));
    if (news !== this.#announcer.textContent) this.#announcer.textContent = news;
  }
}
