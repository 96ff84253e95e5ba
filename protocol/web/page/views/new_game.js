// The dialog in which the players, the rules and the length of a series are chosen.
import { html } from "../../dom.js";
import { capitalised, said, t } from "../model/words.js";
import { Region, button, disc, iconButton, menu, remark, row, segments } from "./widgets.js";

/** @import { Controller } from "../controller/controller.js" */
/** @import { Seat } from "../model/match.js" */

const TURN_SECONDS = [0.1, 0.3, 1, 3, 10, 30, 60];
const SERIES_LENGTHS = [1, 2, 4, 6, 10];

/** @type {(first: number, last: number) => [number, string][]} */
const numberOptions = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, index) => [first + index, String(first + index)]);

/** @type {(names: string[]) => [string, string][]} */
const namedOptions = (names) => names.map((name) => [name, capitalised(said(name))]);

export class NewGameDialog {
  #controller;
  #terms;
  #refusal = "";
  /** The controls change the terms that they were built for, so each opening needs new ones. */
  #openings = 0;
  #region = new Region(html("div", { class: "region" }));
  element = html("dialog", { "aria-labelledby": "dialog-title" }, this.#region.element);

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
    this.#terms = controller.model.settings.terms;
  }

  open() {
    this.#terms = structuredClone(this.#controller.model.settings.terms);
    this.#openings++;
    this.#change({}, {});
    this.element.showModal();
    document.getElementById("start")?.focus({ preventScroll: true });
  }

  /**
   * @template {object} T
   * @param {T} part Of the terms.
   * @param {Partial<T>} changes
   */
  #change(part, changes, refusal = "") {
    Object.assign(part, changes);
    this.#refusal = refusal;
    this.#region.show([this.#openings, this.#terms, refusal], () => this.#build());
  }

  #start() {
    const controller = this.#controller;
    if (controller.referee.begin(this.#terms)) {
      controller.configure({ terms: this.#terms });
      this.element.close();
    } else {
      this.#change({}, {}, controller.model.notice?.text);
      controller.tell(null);
    }
  }

  /** @type {(seat: Seat, index: number) => HTMLElement} */
  #seatFields(seat, index) {
    const { levels, searches, varieties } = this.#controller.model.catalogue;
    const set = (/** @type {Partial<Seat>} */ changes) => this.#change(seat, changes);
    const title = index === 0 ? t("First player") : t("Second player");
    const id = `seat${index + 1}`;
    /** @type {[string, string][]} */
    const kinds = [
      ["person", t("Person")],
      ["engine", t("Engine")],
    ];
    /** @type {[number, string][]} */
    const times = TURN_SECONDS.map((seconds) => [seconds * 1000, t("{0} s", seconds)]);
    /** @type {[string, string][]} */
    const names = searches.map((name) => [name, name.toUpperCase()]);
    const engine = [
      menu(`${id}-level`, t("Level"), numberOptions(1, levels), seat.level, (level) =>
        set({ level }),
      ),
      menu(`${id}-ms`, t("Time"), times, seat.ms, (ms) => set({ ms })),
      menu(`${id}-variety`, t("Variety"), namedOptions(varieties), seat.variety, (variety) =>
        set({ variety }),
      ),
      menu(`${id}-search`, t("Search"), names, seat.search, (search) => set({ search })),
    ];
    return html(
      "fieldset",
      {},
      html("legend", {}, disc(index === 0 ? "black" : "white"), title),
      segments(id, title, kinds, seat.isEngine ? "engine" : "person", (kind) =>
        set({ isEngine: kind === "engine" }),
      ),
      ...(seat.isEngine ? engine : []),
    );
  }

  #ruleFields() {
    const { rules, openings, least_side, most_side } = this.#controller.model.catalogue;
    const terms = this.#terms;
    const set = (/** @type {Partial<typeof terms>} */ changes) => this.#change(terms, changes);
    const opening = (/** @type {string} */ name) => openings.find((known) => known.name === name);
    /** @type {[string, string][]} */
    const titles = openings.map(({ name, title }) => [name, capitalised(said(title))]);
    const sides = numberOptions(least_side, most_side);
    /** @type {[number, string][]} */
    const lengths = SERIES_LENGTHS.map((games) => [games, String(games)]);
    const isSquare = terms.width === terms.height;
    return [
      menu("rule", t("Rule"), namedOptions(rules), terms.rule, (rule) => set({ rule })),
      menu("opening", t("Opening"), titles, terms.opening, (name) =>
        set({ opening: name, rule: name === "none" ? terms.rule : opening(name)?.usual_rule }),
      ),
      terms.opening !== "none" && remark(said(opening(terms.opening)?.summary ?? "")),
      html(
        "div",
        { class: "pair" },
        menu("width", t("Width"), sides, terms.width, (width) =>
          set({ width, height: isSquare ? width : terms.height }),
        ),
        menu("height", t("Height"), sides, terms.height, (height) => set({ height })),
      ),
      menu("games", t("Games, with colours swapped"), lengths, terms.games, (games) =>
        set({ games }),
      ),
    ];
  }

  #build() {
    const terms = this.#terms;
    const swap = () => this.#change(terms, { seats: [terms.seats[1], terms.seats[0]] });
    return [
      row(
        html("h1", { id: "dialog-title" }, t("New game")),
        iconButton("swap-seats", "swap", t("Swap the players"), swap),
      ),
      html("div", { class: "pair" }, ...terms.seats.map((seat, i) => this.#seatFields(seat, i))),
      ...this.#ruleFields(),
      this.#refusal && html("p", { class: "refusal", role: "alert" }, this.#refusal),
      html(
        "div",
        { class: "row ending" },
        button("cancel", t("Cancel"), () => this.element.close()),
        button("start", t("Begin"), () => this.#start(), { class: "primary" }),
      ),
    ];
  }
}
