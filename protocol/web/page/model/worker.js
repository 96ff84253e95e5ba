// The Web Worker, in which the engine thinks. It gets the compiled library, then one job at a time.
import { Game, Handle, Library } from "./library.js";

/** @import { Job } from "./thinker.js" */

/** @param {Library} library */
function makeWorker(library) {
  const engine = new Handle(library, "engine");
  const [game, proof] = [new Game(library), new Game(library)];
  const usual = { ms: 0, nodes: 0, variety: "fixed", search: game.catalogue().searches[0] };
  library.call("host_watch", engine.address);
  library.onProgress = (json) => postMessage({ progress: JSON.parse(json) });

  /** @param {Job} job */
  return ({ kind, line, settings, count = 0 }) => {
    game.read("position", line, "top");
    for (const [name, value] of Object.entries({ ...usual, ...settings })) engine.set(name, value);
    if (kind === "think") return engine.askText("think", game.address);
    if (kind === "analyze") return engine.askJson("analyze", game.address, count);
    if (kind !== "solve") return engine.askJson(kind, game.address);
    const solution = engine.askJson("solve", game.address, proof.address);
    return solution.has_proof ? { ...solution, proof: proof.sgf() } : solution;
  };
}

/** @type {Promise<(job: Job) => unknown>} */
let working;

onmessage = async ({ data }) => {
  if (data instanceof WebAssembly.Module) {
    working = Library.start(data).then(makeWorker);
    return;
  }
  try {
    postMessage({ answer: (await working)(data) });
  } catch (error) {
    postMessage({ failure: error instanceof Error ? error.message : String(error) });
  }
};
