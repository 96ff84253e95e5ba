// Runs `sente bench`, natively or as WebAssembly under Node.
import { execFileSync } from "node:child_process";
import { ROOT } from "./visit.js";

const BENCH_COMMANDS = {
  native: [`${ROOT}build/sente`],
  wasm: [process.execPath, "--no-warnings", `${ROOT}tests/page/wasi.js`, `${ROOT}build-web/sente`],
};

/** The bench's JSON, with the whole process's `cpu_seconds`. */
export function runBench(kind, simd, ...flags) {
  const timed = ["-c", `TIMEFORMAT='%U %S'; { time "$@"; } 2>&1`, "bash"];
  const words = [...timed, ...BENCH_COMMANDS[kind], "bench", "--json", ...flags];
  const env = { ...process.env, SENTE_SIMD: simd, LC_ALL: "C" };
  const [json, times] = execFileSync("bash", words, { env, encoding: "utf8" }).split("\n");
  const [user, system] = times.split(" ").map(Number);
  return { ...JSON.parse(json), cpu_seconds: user + system };
}
