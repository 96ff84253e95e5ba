// The hints' switches and the suggestion, which playing and studying share.
import { html } from "../../dom.js";
import { actionWords, t } from "../model/words.js";
import { button, row, toggle } from "./widgets.js";

/** @import { Controller } from "../controller/controller.js" */
/** @import { Settings } from "../model/settings.js" */

/** @typedef {keyof Settings} Name */
/** @typedef {{[K in Name]: Settings[K] extends boolean ? K : never}[Name]} Flag */

/** @type {(controller: Controller, flag: Flag, label: string) => HTMLElement} */
export const settingToggle = (controller, flag, label) =>
  toggle(flag, label, controller.model.settings[flag], (isOn) =>
    controller.configure({ [flag]: isOn }),
  );

/** @param {Controller} controller */
export function hintToggles(controller) {
  return [
    settingToggle(controller, "showsDots", t("Dots on the best moves")),
    settingToggle(controller, "showsRate", t("Win rate under the pointer")),
    settingToggle(controller, "showsHeat", t("Heat map")),
  ];
}

/** @param {Controller} controller */
export function adviceButton(controller) {
  return button(
    "advise",
    t("Hint"),
    controller.model.mayHint && (() => controller.adviser.advise()),
  );
}

/** @param {Controller} controller */
export function adviceCard(controller) {
  const { advice } = controller.model;
  if (advice === null) return null;
  const text = advice ? t("Sente suggests: {0}", actionWords(advice)) : t("Sente is thinking…");
  const follow = advice && button("follow-advice", t("Play it"), () => controller.act(advice));
  return html(
    "div",
    { class: "card", id: "advice" },
    row(html("p", { role: "status" }, text), follow),
  );
}
