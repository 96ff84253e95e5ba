import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { execFileSync } from "node:child_process";
import { ROOT } from "./visit.js";

const MARKUP = "<img src=x onerror=alert(1)></script>";

const stored = (v) => v.page.evaluate(() => ({ ...localStorage }));

export function keeping(visiting) {
  visiting("files are opened, saved and linked, and their text stays text", async (v) => {
    const sgf = `(;SZ[15]RU[4]PB[${MARKUP}];B[hh](;W[aa]C[${MARKUP}])(;W[bb]))(;SZ[9];B[cc])`;
    await v.press("tab-games");
    const file = { name: "two.sgf", mimeType: "text/plain", buffer: Buffer.from(sgf) };
    await v.page.setInputFiles("#picker", file);
    await v.sees(".seat .name", MARKUP);
    assert.equal(await v.page.inputValue("#comment"), MARKUP);
    assert.equal(await v.cells(), "h8 a15");
    await v.press("next-in-file");
    await v.sees("#notice", "freestyle was assumed");
    assert.equal(await v.cells(), "c7");
    await v.press("previous-in-file", "tab-games");
    assert.equal(await v.count("#saved li"), 1);
    assert.equal(await v.count("img"), 0);

    const [download] = await Promise.all([v.page.waitForEvent("download"), v.press("save")]);
    const saved = await download.path();
    assert.match(readFileSync(saved, "utf8"), /;B\[hh\]\s*\(;W\[aa\]C\[<img.*\s*\(;W\[bb\]\)\)/);
    await v.press("copy-link");
    const link = await v.page.inputValue("#link");

    await v.give("drop", "not a game", "notes.txt");
    await v.sees("#notice", "notes.txt");
    assert.equal(await v.cells(), "h8 a15");
    const convert = ["convert", "--rows", "bottom", saved, `${saved}.lib`];
    execFileSync(`${ROOT}build/sente`, convert, { stdio: "ignore" });
    await v.give("drop", readFileSync(`${saved}.lib`), "tree.lib");
    await v.sees("#notice", "renju was assumed");
    assert.equal(await v.count("#tree .fork"), 1);

    await v.give("paste", "a1 b2");
    await v.page.goto("about:blank");
    await v.page.goto(link);
    await v.sees("#announcer", "Move 2: White a15");
  });

  visiting("legacy text is decoded by the charset that is chosen", async (v) => {
    await v.give("drop", Buffer.from("(;PB[\xce\xe5\xd7\xd3];B[hh])", "latin1"), "old.sgf");
    await v.sees("#notice", "choose its charset");
    await v.press("tab-games");
    await v.page.selectOption("#charset", "GB18030");
    await v.sees(".seat .name", "五子");
  });

  visiting("settings, the game and past games survive a reload", async (v) => {
    await v.newGame(["person", "person"]);
    await v.play("a1 b2");
    await v.newGame(["person", "engine"], { "seat2-level": "1" });
    await v.press("tab-settings", "theme-dark", "isRowOneAtBottom");
    await v.play("c3");
    await v.reload();
    await v.sees("#announcer", "Move 2");
    assert.match(await v.cells(), /^c3 /);
    assert.equal(await v.page.getAttribute("html", "data-theme"), "dark");
    assert.ok((await v.place("a1"))[1] < (await v.place("a2"))[1]);
    await v.press("tab-games");
    await v.page.click("#saved li:last-child button");
    assert.equal(await v.cells(), "a1 b2");
    for (const entry of Object.values(await stored(v))) assert.equal(JSON.parse(entry).version, 1);
  });

  const troubles = {
    "refuses storage": () =>
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      }),
    "Storage is full": () => {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    },
    "newer Sente": () => localStorage.setItem("sente.current", '{"version":2}'),
  };
  for (const [words, before] of Object.entries(troubles))
    visiting(
      `it says "${words}" and plays on`,
      async (v) => {
        await v.play("h8");
        await v.sees("#trouble", words);
        await v.sees("#announcer", "Move 2");
        if (words === "newer Sente")
          assert.equal((await stored(v))["sente.current"], '{"version":2}');
      },
      { before },
    );
}
