// Usage: node benchmark.js ROUNDS
// What scripts/bench-page runs. Each figure is also given in CPU time, which a busy machine
// disturbs far less than the clock: for opening, that of all the page's threads, and for a
// response, that of its main thread. The targets are held to the clock.
import { cpus, loadavg } from "node:os";
import { runBench } from "./bench_runs.js";
import { Visit, launch } from "./visit.js";

const ROUNDS = Number(process.argv[2]);
const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

function report(text, isMet) {
  console.log(`${isMet ? "ok    " : "MISSED"} ${text}`);
  if (!isMet) process.exitCode = 1;
}

function measureSpeed() {
  const pairs = Array.from({ length: ROUNDS }, () => [
    runBench("native", "avx2"),
    runBench("wasm", "simd128"),
  ]);
  const [native, wasm] = pairs[0];
  const signatures = new Set(pairs.flat().map(({ signature }) => signature));
  report(`signatures: ${native.signature} native, ${wasm.signature} wasm`, signatures.size === 1);
  const speeds = [0, 1].map((side) => median(pairs.map((pair) => pair[side].nodes_per_second)));
  const share = 100 * median(pairs.map(([a, b]) => b.nodes_per_second / a.nodes_per_second));
  const byCpu = 100 * median(pairs.map(([a, b]) => a.cpu_seconds / b.cpu_seconds));
  report(
    `nodes a second: ${speeds[1]} wasm, ${speeds[0]} ${native.simd}: ${share.toFixed(1)}% ` +
      `(${byCpu.toFixed(1)}% by CPU time, with Node's start and compiling)`,
    share >= 35,
  );
}

/** In the page: plays as soon as there is a board, and times each input up to the next frame. */
function instrument() {
  const afterFrame = () =>
    new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
  window.opened = new Promise((done) => {
    const observer = new MutationObserver(() => {
      const board = document.getElementById("board");
      if (!board) return;
      observer.disconnect();
      const { x, y, width, height } = board.getBoundingClientRect();
      const place = { clientX: x + width / 2, clientY: y + height / 2 };
      board.dispatchEvent(new PointerEvent("pointerup", place));
      if (board.querySelector(".stone")) done(afterFrame());
    });
    observer.observe(document, { childList: true, subtree: true });
  });
  for (const type of ["click", "pointermove"])
    addEventListener(type, ({ timeStamp }) => {
      window.responded = afterFrame().then((time) => time - timeStamp);
    });
}

async function measurePage(browser, samples) {
  const v = await Visit.open(browser, { before: instrument });
  const tools = await v.context.newCDPSession(v.page);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  const cpuMs = async (metric = "ThreadTime") => {
    const { metrics } = await tools.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === metric).value;
  };
  const note = (name, clock, cpu) => (samples[name] ??= []).push({ clock, cpu });
  const opened = await v.page.evaluate(() => window.opened);
  note("opening to a first move", opened, await cpuMs("ProcessTime"));

  const time = async (name, [x, y], isClick) => {
    if (isClick) await v.page.mouse.move(x, y);
    const before = await cpuMs();
    await (isClick ? v.page.mouse.click(x, y) : v.page.mouse.move(x, y));
    note(name, await v.page.evaluate(() => window.responded), (await cpuMs()) - before);
  };
  const timeClick = async (name, id) => {
    const { x, y } = await v.page.locator(`#${id}`).boundingBox();
    await time(name, [x + 10, y + 10], true);
  };
  const setThinking = async () => {
    await v.play("c3");
    await v.page.waitForTimeout(300);
    await v.sees("#status", "thinking");
  };
  await v.newGame(["person", "engine"], { "seat2-level": "10", "seat2-ms": "60000" });
  await setThinking();
  await time("hover", await v.place("j10"), false);
  await timeClick("undo", "undo");
  await setThinking();
  await timeClick("new game, to its dialog", "new-game");
  await timeClick("new game, to its board", "start");

  // The undo falls before, about and after the moment at which the engine answers.
  let stale = 0;
  await v.newGame(["person", "engine"], { "seat2-level": "10", "seat2-ms": "300" });
  for (let wait = 0; wait <= 400; wait += 80) {
    await v.play("c3");
    await v.page.waitForTimeout(wait);
    await v.press("undo");
    await v.page.waitForTimeout(600);
    stale += (await v.cells()) === "" ? 0 : 1;
    note("trials", 0, 0);
  }
  await v.close();
  return stale;
}

console.log(`${cpus().length} x ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);
measureSpeed();
const browser = await launch();
const samples = {};
let stale = 0;
for (let round = 0; round < ROUNDS; round++) stale += await measurePage(browser, samples);
const { trials, ...timings } = samples;
for (const [name, taken] of Object.entries(timings)) {
  const [clock, cpu] = ["clock", "cpu"].map((key) => taken.map((sample) => sample[key]));
  const figures = [median(clock), Math.max(...clock), median(cpu)].map((ms) => ms.toFixed(0));
  report(
    `${name}: ${figures[0]} ms, at worst ${figures[1]} (${figures[2]} ms of CPU)`,
    Math.max(...clock) <= (name.startsWith("opening") ? 1000 : 100),
  );
}
report(`stale results: ${stale} in ${trials.length} undos while the engine thought`, stale === 0);
console.log(
  `Chromium ${browser.version()}, Node ${process.version}, load ${loadavg()[0].toFixed(1)}`,
);
await browser.close();
