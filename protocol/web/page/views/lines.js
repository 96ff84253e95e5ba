// Lines of play, which show on the board while they are pointed at, and the solver's findings.
import { html } from "../../dom.js";
import { capitalised, colourWord, otherColour, said, t, valueWords } from "../model/words.js";
import { button, iconButton, remark, row } from "./widgets.js";

/** @import { Child } from "../../dom.js" */
/** @import { Controller } from "../controller/controller.js" */
/** @import { Colour, Defence, Line, Solution } from "../model/answers.js" */

/**
 * A click adds a line of the side to move to the tree.
 * @param {Controller} controller
 * @param {string} id
 * @param {Line} line
 * @param {{first?: Colour, note?: string}} [more]
 */
export function lineButton({ model, tutor }, id, line, more = {}) {
  const { first = model.state.to_move, note = line.why && said(line.why) } = more;
  const preview = { cells: line.line, first };
  const face = [
    html("b", {}, line.move),
    html("span", { class: `value ${line.proven ?? ""}` }, valueWords(line)),
    html("span", { class: "rest" }, note || line.line.slice(1).join(" ")),
  ];
  const show = () => tutor.preview(preview);
  const enter = first === model.state.to_move ? () => tutor.enterLine(line.line) : show;
  const element = button(id, face, enter, { class: "line" });
  element.style.setProperty("--share", `${100 * line.win_rate}%`);
  element.onpointermove = show;
  element.onfocus = () => element.matches(":focus-visible") && queueMicrotask(show);
  return element;
}

/**
 * The lines are rebuilt as they deepen, so it is their container that ends a preview.
 * @param {Controller} controller
 * @param {HTMLElement} container
 */
export function endPreviewsOnLeaving({ tutor }, container) {
  container.onpointerleave = () => tutor.preview(null);
  container.addEventListener("focusout", (event) => {
    const next = event.relatedTarget;
    if (next instanceof Element && !next.matches(".line")) tutor.preview(null);
  });
}

/** @type {(controller: Controller, solution: Solution) => [string, ...Child[]]} */
function solutionParts(controller, { result, win, proof }) {
  const mover = colourWord(controller.model.state.to_move);
  if (result === "unknown") return [t("No answer was found in the time.")];
  if (!win) return [t("{0} has no win by threats.", mover)];
  const step = proof && (() => controller.tutor.showProof(proof));
  return [
    t("{0} wins by force.", mover),
    lineButton(controller, "win", win),
    step && row(button("show-proof", t("Step through the proof"), step)),
  ];
}

/** @type {(controller: Controller, defence: Defence) => [string, ...Child[]]} */
function defenceParts(controller, { result, threat, defences = [], delays = [], unknown = [] }) {
  const first = otherColour(controller.model.state.to_move);
  if (result === "unknown") return [t("No answer was found in the time.")];
  if (!threat) return [t("{0} threatens no forced win.", colourWord(first))];
  const isLost = defences.length === 0 && unknown.length === 0;
  return [
    t("{0} threatens to win by force.", colourWord(first)),
    lineButton(controller, "threat", threat, { first }),
    remark(isLost ? t("No move survives it.") : t("Moves that survive it: {0}", defences.length)),
    ...defences.map((line) => {
      const more = delays.includes(line.move) ? { note: t("only delays it") } : {};
      return lineButton(controller, `defence-${line.move}`, line, more);
    }),
    unknown.length > 0 && remark(t("Not settled: {0}", unknown.join(" "))),
  ];
}

/** @param {Controller} controller */
export function findingCard(controller) {
  const { finding } = controller.model;
  if (!finding) return null;
  const describe = finding.kind === "solve" ? solutionParts : defenceParts;
  const [title, ...parts] = finding.answer ? describe(controller, finding.answer) : [t("Solving…")];
  const close = iconButton("dismiss", "close", t("Close"), () =>
    controller.adviser.dismissFinding(),
  );
  const top = row(html("p", { role: "status" }, capitalised(title)), close);
  return html("div", { class: "card", id: "finding" }, top, ...parts);
}
