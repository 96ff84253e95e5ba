// The Settings tab.
import { t } from "../model/words.js";
import { settingToggle } from "./hint_controls.js";
import { heading, menu, region, remark, segments } from "./widgets.js";

/** @import { Controller } from "../controller/controller.js" */

/** @param {Controller} controller */
function settingControls(controller) {
  const { settings, catalogue } = controller.model;
  /** @type {[string, string][]} */
  const themes = [
    ["light", t("Light")],
    ["dark", t("Dark")],
    ["wood", t("Wood")],
  ];
  /** @type {[string, string][]} */
  const languages = [
    ["auto", t("As the browser")],
    ["en", "English"],
    ["zh", "中文"],
  ];
  return [
    heading(t("Look")),
    segments("theme", t("Look"), themes, settings.theme, (theme) =>
      controller.configure({ theme }),
    ),
    menu("language", t("Language"), languages, settings.language, (language) =>
      controller.configure({ language }),
    ),
    settingToggle(controller, "showsNumbers", t("Move numbers")),
    settingToggle(controller, "showsForbidden", t("Forbidden points")),
    settingToggle(controller, "isRowOneAtBottom", t("Row 1 at the bottom")),
    heading(t("While playing")),
    settingToggle(controller, "allowsUndo", t("Allow undo")),
    settingToggle(controller, "allowsHints", t("Allow hints")),
    heading(t("Keys")),
    remark(t("Tab to the board, choose a point with the arrow keys, and play it with Enter.")),
    remark(t("In study, ← and → step through the moves, and ↑ and ↓ change the variation.")),
    remark(t("Sente {0} runs in this page, and sends nothing anywhere.", catalogue.version)),
  ];
}

export class SettingsPanel {
  #controller;
  #region = region();
  element = this.#region.element;

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
  }

  render() {
    this.#region.show(this.#controller.model.settings, () => settingControls(this.#controller));
  }
}
