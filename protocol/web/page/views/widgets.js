// Controls, and parts of the page that are rebuilt only when what they show has changed.
import { html, svg } from "../../dom.js";

/** @import { Attributes, Child } from "../../dom.js" */
/** @import { Colour } from "../model/answers.js" */

export class Region {
  #shown = "";
  #isPressed = false;
  /** @type {(() => void) | null} */
  #postponed = null;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    element.addEventListener("pointerdown", (event) => {
      const isOnButton = event.target instanceof Element && event.target.closest("button");
      if (event.button === 0 && isOnButton) this.#hold();
    });
  }

  /** A button that is rebuilt between press and release gets no click. */
  #hold() {
    const press = new AbortController();
    const release = () => {
      press.abort();
      this.#isPressed = false;
      setTimeout(() => this.#postponed?.());
    };
    this.#isPressed = true;
    for (const end of ["pointerup", "pointercancel"])
      addEventListener(end, release, { signal: press.signal });
  }

  /**
   * The keyboard's focus passes to the control with the same id, or else to the region.
   * @param {unknown} facts All that `build` shows.
   * @param {() => Child[]} build
   */
  show(facts, build) {
    this.#postponed = this.#isPressed ? () => this.show(facts, build) : null;
    if (this.#isPressed) return;
    const shown = document.documentElement.lang + JSON.stringify(facts);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    this.element.replaceChildren(...html("div", {}, ...build()).childNodes);
    if (!focused) return;
    document.getElementById(focused.id)?.focus({ preventScroll: true });
    if (document.activeElement !== document.body) return;
    this.element.tabIndex = -1;
    this.element.focus({ preventScroll: true });
  }
}

/** @type {(style?: string) => Region} */
export const region = (style = "") => new Region(html("div", { class: `region ${style}` }));

/**
 * @param {string} id
 * @param {Child | Child[]} face
 * @param {(() => unknown) | false} action False while it cannot be used.
 * @param {Attributes} [attributes]
 */
export function button(id, face, action, attributes = {}) {
  const element = html("button", { id, type: "button", ...attributes }, ...[face].flat());
  if (action) element.onclick = action;
  else element.setAttribute("aria-disabled", "true");
  return element;
}

const ICON_PATHS = {
  first: "M6 5v14M18 6l-6 6 6 6",
  back: "M15 6l-6 6 6 6",
  forward: "M9 6l6 6-6 6",
  last: "M18 5v14M6 6l6 6-6 6",
  undo: "M9 14L4 9l5-5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  plus: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
};

/** @param {keyof ICON_PATHS} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICON_PATHS[name] }));
}

/**
 * @param {string} id
 * @param {keyof ICON_PATHS} name
 * @param {string} title
 * @param {(() => unknown) | false} action
 */
export function iconButton(id, name, title, action) {
  return button(id, icon(name), action, { class: "plain", title, "aria-label": title });
}

/** @param {Colour} colour */
export const disc = (colour) => html("span", { class: `disc ${colour}`, "aria-hidden": "true" });

/** @type {(...children: Child[]) => HTMLElement} */
export const row = (...children) => html("div", { class: "row" }, ...children);

/** @type {(text: string) => HTMLElement} */
export const heading = (text) => html("h2", {}, text);

/** @type {(text: string) => HTMLElement} */
export const remark = (text) => html("p", { class: "muted" }, text);

/**
 * @param {string} id
 * @param {string} label
 * @param {boolean} isOn
 * @param {(isOn: boolean) => void} change
 */
export function toggle(id, label, isOn, change) {
  const input = html("input", { id, type: "checkbox", role: "switch" });
  input.checked = isOn;
  input.onchange = () => change(input.checked);
  return html("label", { class: "field" }, html("span", {}, label), input);
}

/**
 * @template {string | number} T
 * @param {string} id
 * @param {string} label
 * @param {[T, string][]} options Values with their words.
 * @param {T} chosen
 * @param {(value: T) => void} change
 */
export function menu(id, label, options, chosen, change) {
  const select = html("select", { id });
  for (const [value, words] of options)
    select.add(new Option(words, String(value), false, value === chosen));
  select.onchange = () => change(options[select.selectedIndex][0]);
  return html("label", { class: "field" }, html("span", {}, label), select);
}

/**
 * Buttons side by side, of which one is pressed.
 * @template {string} T
 * @param {string} id
 * @param {string} label
 * @param {[T, Child | Child[]][]} options
 * @param {T} chosen
 * @param {(value: T) => void} change
 */
export function segments(id, label, options, chosen, change) {
  const buttons = options.map(([value, face]) =>
    button(`${id}-${value}`, face, () => change(value), { "aria-pressed": `${value === chosen}` }),
  );
  return html("div", { class: "segments", role: "group", "aria-label": label }, ...buttons);
}
