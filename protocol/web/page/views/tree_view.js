// The current line, with the variations that branch from it, and buttons to step along it.
import { html } from "../../dom.js";
import { colourWord, t } from "../model/words.js";
import { Region, button, disc, iconButton } from "./widgets.js";

/** @import { Controller } from "../controller/controller.js" */
/** @import { TreeMove } from "../model/answers.js" */

/** @param {Controller} controller */
export function stepButtons({ model, tutor }) {
  const { depth, tree } = model;
  const step = (/** @type {number} */ moves) =>
    (moves < 0 ? depth > 0 : depth < tree.line.length - 1) && (() => tutor.step(moves));
  return html(
    "div",
    { class: "steps" },
    iconButton("to-start", "first", t("Start (Home)"), step(-Infinity)),
    iconButton("back", "back", t("Back (←)"), step(-1)),
    html("span", { class: "muted" }, `${depth} / ${tree.line.length - 1}`),
    iconButton("forward", "forward", t("Forward (→)"), step(1)),
    iconButton("to-end", "last", t("End (End)"), step(Infinity)),
  );
}

/** @param {TreeMove} move */
function moveWords({ kind, cell }) {
  if (kind === "start") return t("Start");
  return kind === "pass" ? t("pass") : `${kind === "setup" ? "±" : ""}${cell}`;
}

export class TreeView extends Region {
  #controller;

  /** @param {Controller} controller */
  constructor(controller) {
    super(html("div", { class: "tree", id: "tree" }));
    this.#controller = controller;
  }

  render() {
    const { tree, state } = this.#controller.model;
    this.show([tree, state.node], () => this.#build());
    const current = this.element.querySelector("[aria-current]");
    if (!(current instanceof HTMLElement) || current.dataset.isSeen) return;
    current.dataset.isSeen = "true";
    this.element.scrollTop = current.offsetTop - this.element.clientHeight / 2;
  }

  #build() {
    let number = 0;
    return this.#controller.model.tree.line.flatMap((move) => {
      if (move.kind === "move") number++;
      const others = move.branches.filter(([first]) => first.node !== move.node);
      const branches = others.map((moves) =>
        html("div", { class: "branch" }, ...moves.map((m, i) => this.#chip(m, i ? 0 : number))),
      );
      const fork = others.length > 0 && html("div", { class: "fork" }, ...branches);
      return [this.#chip(move, number), fork];
    });
  }

  /**
   * Only the current move is a stop for Tab, since the arrow keys reach the others.
   * @param {TreeMove} move
   * @param {number} number 0 for none.
   */
  #chip(move, number) {
    const { model, tutor } = this.#controller;
    const isCurrent = move.node === model.state.node;
    const face = [
      number > 0 && move.kind === "move" && html("small", {}, String(number)),
      move.colour && disc(move.colour),
      move.colour && html("span", { class: "unseen" }, colourWord(move.colour)),
      moveWords(move),
    ];
    return button(
      isCurrent ? "current-move" : `node-${move.node}`,
      face,
      () => tutor.go(move.node),
      {
        class: move.has_comment ? "chip commented" : "chip",
        ...(isCurrent ? { "aria-current": "step" } : { tabindex: -1 }),
      },
    );
  }
}
