// The Review tab: the curve of Black's win rate, and each fault with its better move.
import { lineChart } from "../../chart.js";
import { html } from "../../dom.js";
import { REVIEW_NODES } from "../model/settings.js";
import { capitalised, said, t, valueWords } from "../model/words.js";
import { stepButtons } from "./tree_view.js";
import { button, disc, heading, menu, region, remark, row } from "./widgets.js";

/** @import { Controller } from "../controller/controller.js" */
/** @import { JudgedMove } from "../model/answers.js" */

/** @param {JudgedMove} move */
const verdictTag = ({ verdict, is_fault }) => {
  const style = !is_fault ? "" : verdict === "inaccuracy" ? "slight" : "grave";
  return html("span", { class: `tag ${style}` }, capitalised(said(verdict)));
};

/** @type {(controller: Controller, moves: JudgedMove[], nodes: number[]) => SVGElement} */
function curve({ model, tutor }, moves, nodes) {
  const chart = lineChart({
    xLabel: t("Move"),
    yLabel: t("Black's win rate, %"),
    points: moves.map(({ number, colour, win_rate, is_fault }) => ({
      x: number,
      y: 100 * (colour === "black" ? win_rate : 1 - win_rate),
      link: `#${nodes[number - 1]}`,
      isMarked: is_fault,
    })),
    guides: [{ y: 50, label: "" }],
    yRange: [0, 100],
  });
  chart.querySelector(`[href="#${model.state.node}"]`)?.classList.add("current");
  chart.addEventListener("click", (event) => {
    event.preventDefault();
    const link = event.target instanceof Element && event.target.closest("a")?.getAttribute("href");
    if (link) tutor.go(Number(link.slice(1)));
  });
  return chart;
}

/** @type {(controller: Controller, move: JudgedMove) => HTMLElement} */
function judgementCard({ tutor }, move) {
  const { best, is_fault, loses_by_force, reply } = move;
  const better = is_fault && best && best.move !== move.move && best;
  const title = `${move.number}. ${move.move} · ${valueWords(move)}`;
  return html(
    "div",
    { class: "card", id: "judgement" },
    row(disc(move.colour), html("p", {}, title), verdictTag(move)),
    loses_by_force && remark(t("It loses by force: {0}", reply.join(" "))),
    better &&
      row(
        html("p", {}, t("Better: {0} ({1})", better.move, valueWords(better))),
        button("better", t("Show the line"), () => tutor.enterBetterLine(move)),
      ),
  );
}

/** @type {(controller: Controller, moves: JudgedMove[], nodes: number[]) => HTMLElement[]} */
function faultList({ model, tutor }, moves, nodes) {
  const faults = moves.filter((move) => move.is_fault);
  if (faults.length === 0) return [remark(t("No mistakes were found."))];
  return faults.map((move) => {
    const node = nodes[move.number - 1];
    const face = [
      disc(move.colour),
      html("b", {}, `${move.number}. ${move.move}`),
      verdictTag(move),
    ];
    return button(`fault-${move.number}`, face, () => tutor.go(node), {
      class: "fault",
      "aria-current": String(node === model.state.node),
    });
  });
}

/** @param {Controller} controller */
function effortMenu(controller) {
  /** @type {[number, string][]} */
  const efforts = [
    [REVIEW_NODES.quick, t("Quick")],
    [REVIEW_NODES.usual, t("Usual")],
    [REVIEW_NODES.thorough, t("Thorough")],
  ];
  const change = (/** @type {number} */ reviewNodes) => controller.configure({ reviewNodes });
  return menu("effort", t("Effort"), efforts, controller.model.settings.reviewNodes, change);
}

export class ReviewPanel {
  #controller;
  #region = region();
  element = this.#region.element;

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
  }

  render() {
    const { review, state, tree } = this.#controller.model;
    const facts = [
      review?.nodes,
      review?.done,
      Boolean(review?.moves),
      state.node,
      tree.line.length,
    ];
    this.#region.show(facts, () => this.#build());
  }

  #build() {
    const controller = this.#controller;
    const { model, tutor } = controller;
    const { review, judgement } = model;
    const begin = model.tree.line.at(-1)?.kind !== "start" && (() => tutor.review());
    if (!review)
      return [
        remark(t("Sente judges each move of this line, and shows where the game turned.")),
        effortMenu(controller),
        row(button("begin-review", t("Review the game"), begin, { class: "primary" })),
      ];
    const { moves, nodes, done } = review;
    if (!moves) {
      const stop = () => {
        tutor.stopReview();
        controller.moved();
      };
      const text = t("Reviewed {0} of {1} moves", done, nodes.length);
      return [
        html("progress", { value: done, max: nodes.length, "aria-label": text }),
        row(html("p", {}, text), button("stop-review", t("Stop"), stop)),
      ];
    }
    return [
      stepButtons(controller),
      curve(controller, moves, nodes),
      judgement && judgementCard(controller, judgement),
      heading(t("Mistakes")),
      ...faultList(controller, moves, nodes),
      effortMenu(controller),
      row(button("begin-review", t("Review again"), begin)),
    ];
  }
}
