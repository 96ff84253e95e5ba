// Builds elements. Strings become text nodes and are never parsed, so names from files stay text.

/** @typedef {Node | string | null | undefined | false} Child Only nodes and strings are added. */
/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} heading
 * @property {(row: Row) => Child} cell
 * @property {boolean} [isText] Aligned to the left, unlike numbers.
 */

/**
 * A table that scrolls sideways where it does not fit.
 * @template Row
 * @param {Row[]} rows
 * @param {Column<Row>[]} columns
 */
export function table(rows, columns) {
  /** @type {(tag: "th" | "td", content: (column: Column<Row>) => Child) => HTMLElement} */
  const line = (tag, content) =>
    html("tr", {}, ...columns.map((c) => html(tag, c.isText ? { class: "text" } : {}, content(c))));
  const head = line("th", (column) => column.heading);
  const body = rows.map((row) => line("td", (column) => column.cell(row)));
  return html("div", { class: "scroll" }, html("table", {}, head, ...body));
}
