// The whole page: the board, and beside it the bar, the players, the notices and the tabs.
import { html } from "../../dom.js";
import { t } from "../model/words.js";
import { GamesPanel } from "./games_panel.js";
import { NewGameDialog } from "./new_game.js";
import { PlayPanel } from "./play_panel.js";
import { ReviewPanel } from "./review_panel.js";
import { SettingsPanel } from "./settings_panel.js";
import { Stage } from "./stage.js";
import { Status } from "./status.js";
import { StudyPanel } from "./study_panel.js";
import { Region, button, disc, icon, iconButton } from "./widgets.js";

/** @import { Controller } from "../controller/controller.js" */
/** @import { Model, Tab } from "../model/model.js" */

/** @param {Model["store"]["trouble"]} trouble */
function troubleWords(trouble) {
  if (trouble === "full") return t("Storage is full. Save this game as SGF, or delete past games.");
  if (trouble === "refused") return t("This browser refuses storage, so games end with the page.");
  return trouble && t("Some stored data is damaged or from a newer Sente. It is left as it is.");
}

export class PageView {
  #model;
  #controller;
  #stage;
  #status;
  #dialog;
  #panels;
  #bar = new Region(html("header", { class: "bar" }));
  #notices = new Region(html("div", { id: "notices", role: "alert" }));
  #tabs = new Region(html("nav", { class: "tabs" }));
  #panel = html("section", { class: "panel" });
  /** @type {Model["store"]["trouble"]} */
  #dismissedTrouble = null;
  #gameTime = 0;

  /**
   * @param {Model} model
   * @param {Controller} controller
   */
  constructor(model, controller) {
    this.#model = model;
    this.#controller = controller;
    this.#stage = new Stage(controller);
    this.#status = new Status(controller);
    this.#dialog = new NewGameDialog(controller);
    this.#panels = {
      play: new PlayPanel(controller),
      study: new StudyPanel(controller),
      review: new ReviewPanel(controller),
      games: new GamesPanel(controller),
      settings: new SettingsPanel(controller),
    };
    const parts = [
      this.#bar,
      this.#status.seats,
      this.#stage,
      this.#status,
      this.#notices,
      this.#tabs,
    ];
    const page = html("div", { class: "page" }, ...parts.map((part) => part.element), this.#panel);
    document.body.append(page, this.#dialog.element);
  }

  render() {
    const { settings, tab } = this.#model;
    document.documentElement.dataset.theme = settings.theme;
    // On a phone the board may have been scrolled away when another game comes.
    if (this.#gameTime !== this.#model.time) scrollTo(0, 0);
    this.#gameTime = this.#model.time;
    this.#stage.render();
    this.#status.render();
    this.#renderBar();
    this.#renderNotices();
    this.#renderTabs();
    const panel = this.#panels[tab];
    if (!panel.element.isConnected) {
      const hadFocus = this.#panel.contains(document.activeElement);
      this.#panel.replaceChildren(panel.element);
      this.#panel.scrollTop = 0;
      if (hadFocus) document.getElementById(`tab-${tab}`)?.focus({ preventScroll: true });
    }
    panel.render();
  }

  #renderBar() {
    const { mayUndo } = this.#model;
    this.#bar.show(mayUndo, () => [
      html("h1", {}, disc("black"), disc("white"), "Sente"),
      button("undo", [icon("undo"), t("Undo")], mayUndo && (() => this.#controller.undo())),
      button("new-game", [icon("plus"), t("New game")], () => this.#dialog.open(), {
        class: "primary",
      }),
    ]);
  }

  #renderNotices() {
    const { notice, store } = this.#model;
    const trouble = store.trouble === this.#dismissedTrouble ? null : troubleWords(store.trouble);
    /** @type {(id: string, text: string, close: () => void, extra?: HTMLElement) => HTMLElement} */
    const card = (id, text, close, extra) => {
      const closer = iconButton(`close-${id}`, "close", t("Close"), close);
      return html("div", { class: "notice", id }, html("p", {}, text), extra, closer);
    };
    const dismissTrouble = () => {
      this.#dismissedTrouble = store.trouble;
      this.render();
    };
    // The remedy is looked up when it is used, since two notices may read the same.
    const remedy = () => this.#model.notice?.remedy?.run();
    this.#notices.show([notice, trouble], () => [
      trouble && card("trouble", trouble, dismissTrouble),
      notice &&
        card(
          "notice",
          notice.text,
          () => this.#controller.tell(null),
          notice.remedy && button("remedy", notice.remedy.label, remedy),
        ),
    ]);
  }

  #renderTabs() {
    /** @type {[Tab, string][]} */
    const tabs = [
      ["play", t("Play")],
      ["study", t("Study")],
      ["review", t("Review")],
      ["games", t("Games")],
      ["settings", t("Settings")],
    ];
    this.#tabs.show(this.#model.tab, () =>
      tabs.map(([tab, title]) =>
        button(`tab-${tab}`, title, () => this.#controller.show(tab), {
          "aria-current": String(tab === this.#model.tab),
        }),
      ),
    );
  }
}
