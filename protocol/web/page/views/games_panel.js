// The Games tab: opening, saving and linking, and the games that this browser keeps.
import { html } from "../../dom.js";
import { capitalised, resultWords, said, t } from "../model/words.js";
import { button, heading, iconButton, menu, region, remark, row, toggle } from "./widgets.js";

/** @import { Controller } from "../controller/controller.js" */
/** @import { Settings } from "../model/settings.js" */
/** @import { SavedGame } from "../model/store.js" */

const CHARSETS = ["GB18030", "Big5", "Shift_JIS", "EUC-KR", "CP1250", "CP1251", "CP1252"];

/** @param {Controller} controller */
function fileControls({ keeper }) {
  const picker = html("input", { id: "picker", type: "file", hidden: "" });
  picker.onchange = async () => {
    if (picker.files?.[0]) await keeper.openFile(picker.files[0]);
    picker.value = "";
  };
  const hint = t("Paste moves or SGF here, or drop a file anywhere");
  const text = html("textarea", { id: "pasted", rows: 2, placeholder: hint, "aria-label": hint });
  return [
    picker,
    row(
      button("open", t("Open a file"), () => picker.click()),
      button("save", t("Save SGF"), () => keeper.download()),
      button("copy-link", t("Copy link"), () => keeper.copyLink()),
    ),
    text,
    row(button("open-pasted", t("Open the text"), () => keeper.openText(text.value))),
  ];
}

/** @param {Controller} controller */
function readingOptions(controller) {
  const { settings, catalogue } = controller.model;
  const change = (/** @type {Partial<Settings>} */ changes) => {
    controller.configure(changes);
    controller.keeper.reopen();
  };
  /** @type {[string, string][]} */
  const rules = catalogue.rules.map((rule) => [rule, capitalised(said(rule))]);
  /** @type {[string, string][]} */
  const charsets = CHARSETS.map((name) => [name, name]);
  rules.unshift(["", t("The format's usual one")]);
  charsets.unshift(["", "UTF-8"]);
  return [
    heading(t("When a file does not say")),
    menu("fileRule", t("Rule"), rules, settings.fileRule, (fileRule) => change({ fileRule })),
    menu("charset", t("Charset"), charsets, settings.charset, (charset) => change({ charset })),
    toggle("readsOneGame", t("A list's lines are one game"), settings.readsOneGame, (isOn) =>
      change({ readsOneGame: isOn }),
    ),
  ];
}

/** @type {(controller: Controller, saved: SavedGame) => HTMLElement} */
function savedGameRow({ model, keeper }, saved) {
  const { black, white, rule, size, result } = saved.summary;
  const { lang } = document.documentElement;
  const when = new Date(saved.time).toLocaleString(lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const facts = [result && resultWords(result), `${capitalised(said(rule))} ${size}`, when];
  const isCurrent = saved.id === model.id;
  const face = [
    html("b", {}, black || white ? `${black || "?"} – ${white || "?"}` : t("Study")),
    html("small", {}, facts.filter(Boolean).join(" · ")),
  ];
  const attributes = { "aria-current": String(isCurrent) };
  return html(
    "li",
    {},
    button(`saved-${saved.id}`, face, () => keeper.restore(saved), attributes),
    iconButton(
      `forget-${saved.id}`,
      "close",
      t("Delete"),
      !isCurrent && (() => keeper.forget(saved)),
    ),
  );
}

export class GamesPanel {
  #controller;
  #files = region();
  #link = region();
  #options = region();
  #saved = region();
  element = html("div");

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
    const regions = [this.#files, this.#link, this.#options, this.#saved];
    this.element.append(...regions.map(({ element }) => element));
  }

  render() {
    const controller = this.#controller;
    const { link, settings, store, id } = controller.model;
    this.#files.show(null, () => fileControls(controller));
    this.#link.show(link, () => {
      const field = html("input", {
        id: "link",
        readonly: "",
        value: link,
        "aria-label": t("Link"),
      });
      field.onfocus = () => field.select();
      return [link && field];
    });
    this.#options.show(settings, () => readingOptions(controller));
    this.#saved.show([store.revision, id], () => {
      const rows = store.games().map((saved) => savedGameRow(controller, saved));
      const none = remark(t("Your games are kept here, in this browser."));
      return [heading(t("Past games")), rows.length ? html("ul", { id: "saved" }, ...rows) : none];
    });
  }
}
