// What can be held without a browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { runBench } from "./bench_runs.js";
import { PAGE_FILE, ROOT } from "./visit.js";

/** For a module that imports nothing. Node would take a .js file there for CommonJS. */
const load = (name) => {
  const source = readFileSync(`${ROOT}protocol/web/page/model/${name}`, "base64");
  return import(`data:text/javascript;base64,${source}`);
};

test("the page is at most 8 MB", () => assert.ok(statSync(PAGE_FILE).size <= 8e6));

test("WebAssembly makes the native search, with and without its vector code", () => {
  const wasm = runBench("wasm", "simd128");
  assert.equal(wasm.simd, "simd128");
  assert.equal(wasm.signature, runBench("native", "").signature);
  const shallow = ["scalar", "--depth", "6"];
  assert.equal(runBench("wasm", ...shallow).signature, runBench("native", ...shallow).signature);
});

test("all that the page and the library's catalogue say is in Chinese too", async () => {
  const { CHINESE } = await load("chinese.js");
  const calls = ["-rhoP", String.raw`\bt\(\s*"\K[^"]+`, "-z", `${ROOT}protocol/web/page`];
  const texts = execFileSync("grep", calls, { encoding: "utf8" }).split("\0").filter(Boolean);
  assert.ok(texts.length > 100);

  const { Game, Library } = await load("library.js");
  const module = await WebAssembly.compile(readFileSync(`${ROOT}build-web/libsente.wasm`));
  const { rules, varieties, openings } = new Game(await Library.start(module)).catalogue();
  texts.push(...rules, ...varieties, ...openings.map(({ title }) => title));
  texts.push(...openings.slice(1).map(({ summary }) => summary));

  const values = (text) => [...new Set(text?.match(/\{\d\}/g))].sort().join();
  const isKnown = (text) => text in CHINESE && values(CHINESE[text]) === values(text);
  assert.deepEqual(
    texts.filter((text) => !isKnown(text)),
    [],
  );
});
