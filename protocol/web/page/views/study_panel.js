// The Study tab: the tree, its comments, the engine's lines, the solver, and set-up mode.
import { html } from "../../dom.js";
import { t } from "../model/words.js";
import { adviceButton, adviceCard, hintToggles, settingToggle } from "./hint_controls.js";
import { endPreviewsOnLeaving, findingCard, lineButton } from "./lines.js";
import { TreeView, stepButtons } from "./tree_view.js";
import { button, disc, heading, iconButton, region, remark, row, segments } from "./widgets.js";

/** @import { Controller } from "../controller/controller.js" */

const SHOWN_LINES = 5;

/** @param {Controller} controller */
function setUpControls({ model, tutor }) {
  const { state, brush } = model;
  /** @type {["black" | "white", (Node | string)[]][]} */
  const colours = [
    ["black", [disc("black"), t("Black")]],
    ["white", [disc("white"), t("White")]],
  ];
  /** @type {[NonNullable<typeof brush>, (Node | string)[]][]} */
  const brushes = [...colours, ["erase", [t("Erase")]]];
  return [
    heading(t("Stone")),
    segments("brush", t("Stone"), brushes, brush ?? "black", (chosen) => tutor.useBrush(chosen)),
    heading(t("To move")),
    segments("mover", t("To move"), colours, state.to_move, (colour) =>
      tutor.arrange(model.state.stones, colour),
    ),
    row(
      button("end-set-up", t("Done"), () => tutor.useBrush(null), { class: "primary" }),
      button("clear", t("Clear the board"), () => tutor.arrange([], "black")),
    ),
  ];
}

/**
 * Where the game came from: a proof, or a file with more games.
 * @param {Controller} controller
 */
function originCard({ model, keeper }) {
  const { behindProof, file } = model;
  if (behindProof) {
    const back = button("leave-proof", t("Back to the game"), () => keeper.restore(behindProof));
    const text = t("A defence that the proof does not list loses to a run of fours.");
    return html("div", { class: "card" }, row(html("p", {}, t("Proof")), back), remark(text));
  }
  if (!file || (file.number === 1 && !file.hasMore)) return null;
  const { number, hasMore } = file;
  const field = html("input", { id: "game-number", type: "number", min: 1, value: number });
  field.ariaLabel = t("Number of the game");
  field.onchange = () => field.reportValidity() && keeper.reopen(field.valueAsNumber || 1);
  const turn = (/** @type {number} */ by) => () => keeper.reopen(number + by);
  const controls = row(
    html("p", { class: "name" }, file.name),
    iconButton("previous-in-file", "back", t("Previous game"), number > 1 && turn(-1)),
    field,
    iconButton("next-in-file", "forward", t("Next game"), hasMore && turn(1)),
  );
  return html("div", { class: "card" }, controls);
}

/** @param {Controller} controller */
function bestLines(controller) {
  const { analysis, settings, state, isOver } = controller.model;
  if (!settings.showsLines || isOver) return [];
  if (state.step) return [remark(t("Lines follow the opening. Until then, ask for a hint."))];
  const lines = analysis?.moves.slice(0, SHOWN_LINES) ?? [];
  return lines.map((line, index) => lineButton(controller, `line-${index + 1}`, line));
}

export class StudyPanel {
  #controller;
  #tree;
  #setUp = region();
  #top = region();
  #comment = html("textarea", { id: "comment", rows: 2 });
  #tools = region();
  #finding = region();
  #switch = region();
  #lines = region("lines");
  #rest = region();
  #study = html("div");
  element = html("div", {}, this.#setUp.element, this.#study);

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
    this.#tree = new TreeView(controller);
    this.#comment.oninput = () => controller.tutor.comment(this.#comment.value);
    const below = [this.#tools, this.#finding, this.#switch, this.#lines, this.#rest];
    this.#study.append(this.#top.element, this.#tree.element, this.#comment);
    this.#study.append(...below.map(({ element }) => element));
    for (const { element } of [this.#finding, this.#lines])
      endPreviewsOnLeaving(controller, element);
  }

  render() {
    const controller = this.#controller;
    const { model, tutor, adviser, referee } = controller;
    const { state, settings, brush, depth, file, isOver } = model;
    this.#setUp.show([brush, state.to_move], () => (brush ? setUpControls(controller) : []));
    this.#study.hidden = brush !== null;

    const origin = [model.id, file?.number];
    this.#top.show([origin, depth, model.tree.line.length], () => [
      originCard(controller),
      stepButtons(controller),
    ]);
    this.#tree.render();
    this.#comment.placeholder = this.#comment.ariaLabel = t("Comment on this move");
    if (this.#comment.value !== state.comment) this.#comment.value = state.comment;

    const mayPass = state.actions.includes("pass");
    this.#tools.show([isOver, model.advice, mayPass], () => [
      row(
        button("solve", t("Solve"), !isOver && (() => adviser.find("solve"))),
        button("defend", t("Defend"), !isOver && (() => adviser.find("defend"))),
        adviceButton(controller),
        button("set-up", t("Set up"), () => tutor.beginSetUp()),
        mayPass && button("pass", t("Pass"), () => controller.act("pass")),
      ),
      adviceCard(controller),
    ]);
    this.#finding.show(model.finding, () => [findingCard(controller)]);
    const reached = model.analysis?.depth;
    this.#switch.show([settings.showsLines, reached], () => {
      const label = t("Best lines") + (reached ? ` · ${t("Depth {0}", reached)}` : "");
      return [settingToggle(controller, "showsLines", label)];
    });
    const lines = model.analysis?.moves.slice(0, SHOWN_LINES);
    this.#lines.show([lines, settings.showsLines, !state.step, isOver], () =>
      bestLines(controller),
    );
    this.#lines.element.hidden = !settings.showsLines || isOver;

    const isMain = model.path.every((index) => index === 0);
    this.#rest.show([settings, isMain, depth > 0, isOver], () => [
      ...hintToggles(controller),
      row(
        button("play-on", t("Play from here"), !isOver && (() => referee.playFromHere())),
        button("promote", t("Promote"), !isMain && (() => tutor.promote())),
        button("remove", t("Delete"), depth > 0 && (() => tutor.remove())),
      ),
    ]);
  }
}
