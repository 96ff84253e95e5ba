// Opens the built page in headless Chromium, from file://, as a person would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));
export const PAGE_FILE = `${ROOT}build-web/sente.html`;
export const ADDRESS = pathToFileURL(PAGE_FILE).href;
const PATIENCE_MS = 120000;

export function launch() {
  const found = () => execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" });
  const executablePath = process.env.CHROMIUM ?? found().trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Counts the jobs that the page gives to its workers. */
function watchWorkers() {
  const post = Worker.prototype.postMessage;
  window.jobs = [];
  Worker.prototype.postMessage = function (message) {
    if (message.kind) window.jobs.push(message.kind);
    post.call(this, message);
  };
}

export class Visit {
  faults = [];

  /** `before` runs in the page ahead of its own script. The rest is for Playwright's context. */
  static async open(browser, { before, address = ADDRESS, ...options } = {}) {
    const visit = new Visit();
    const viewport = { width: 1280, height: 800 };
    visit.context = await browser.newContext({ viewport, locale: "en-GB", ...options });
    visit.context.setDefaultTimeout(PATIENCE_MS);
    await visit.context.addInitScript(watchWorkers);
    if (before) await visit.context.addInitScript(before);
    const page = (visit.page = await visit.context.newPage());
    page.on("pageerror", (error) => visit.faults.push(error.stack));
    page.on("console", (message) => visit.faults.push(message.text()));
    page.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(ADDRESS) && !url.startsWith("blob:")) visit.faults.push(`asked ${url}`);
    });
    await page.goto(address);
    await visit.sees("#board");
    return visit;
  }

  /** Fails if the console had any message, or anything was asked for. */
  async close() {
    await this.context.close();
    assert.deepEqual(this.faults, []);
  }

  async reload() {
    await this.page.reload();
    await this.sees("#board");
  }

  /** Waits for an element, and for a text or a pattern in it. */
  sees(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor({ state: "attached" });
  }

  texts = (selector) => this.page.locator(selector).allTextContents();
  count = (selector) => this.page.locator(selector).count();
  jobs = () => this.page.evaluate(() => window.jobs);

  cells(selector = ".stone:not(.ghost, .preview, .offer)") {
    const list = (found) => found.map((element) => element.dataset.cell).join(" ");
    return this.page.locator(`#board ${selector}`).evaluateAll(list);
  }

  /** Clicks the controls with these ids. */
  async press(...ids) {
    for (const id of ids) await this.page.click(`#${id}`, { force: true });
  }

  /** Goes by its place, since a control may be rebuilt at any moment. */
  async pointAt(id) {
    const centre = await this.page.evaluate((name) => {
      const { x, y, width, height } = document.getElementById(name).getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }, id);
    await this.page.mouse.move(...centre);
  }

  /** Where a cell is on the screen, by the board's printed coordinates. */
  place(cell) {
    return this.page.evaluate((name) => {
      const [column, row] = [name[0], name.slice(1)].map((text) =>
        [...document.querySelectorAll(".coordinate")].find((found) => found.textContent === text),
      );
      return [column.getScreenCTM().e, row.getScreenCTM().f];
    }, cell);
  }

  async hover(cell) {
    await this.page.mouse.move(...(await this.place(cell)));
  }

  async play(cells) {
    for (const cell of cells.split(" ")) await this.page.mouse.click(...(await this.place(cell)));
  }

  /** `seats` is two of "person" and "engine"; `menus` are values by the ids of the dialog. */
  async newGame(seats, menus = {}) {
    await this.press("new-game", `seat1-${seats[0]}`, `seat2-${seats[1]}`);
    for (const [id, value] of Object.entries(menus))
      await this.page.selectOption(`#${id}`, value, { force: true });
    await this.press("start");
  }

  /** Pastes or drops text, or a file of this name. */
  give(kind, content, name) {
    const send = ([type, bytes, file]) => {
      const data = new DataTransfer();
      if (file) data.items.add(new File([Uint8Array.from(bytes)], file));
      else data.setData("text/plain", new TextDecoder().decode(Uint8Array.from(bytes)));
      const more = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      document.body.dispatchEvent(new (type === "drop" ? DragEvent : ClipboardEvent)(type, more));
    };
    return this.page.evaluate(send, [kind, [...Buffer.from(content)], name]);
  }
}
