// Runs one job at a time in a worker. A cancelled job never settles and reports nothing more, so
// no answer about an earlier position can reach the page.

/**
 * @typedef {object} Job
 * @property {"think" | "analyze" | "solve" | "defend" | "review"} kind
 * @property {string} line The game so far, from Game.line.
 * @property {Record<string, string | number>} settings For sente_engine_set.
 * @property {number} [count] Of moves to analyse; 0 for all.
 */

/**
 * @typedef {object} Task
 * @property {Job} job
 * @property {(progress: any) => void} onProgress
 * @property {(answer: any) => void} resolve
 * @property {(error: Error) => void} reject
 */

/**
 * A page from a file shares no memory with its workers, so a busy one can only be ended. A
 * cancelled job gets this long to finish first, which keeps the worker and its table.
 */
const GRACE_MS = 150;

export class Thinker {
  #address;
  #module;
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Task | null} */
  #wanted = null;
  /** @type {Task | null} */
  #running = null;
  #deadline = 0;

  /**
   * @param {string} address Of the worker's script.
   * @param {WebAssembly.Module} module
   */
  constructor(address, module) {
    this.#address = address;
    this.#module = module;
  }

  /**
   * Cancels the job before it.
   * @param {Job} job
   * @param {(progress: any) => void} [onProgress]
   * @returns {Promise<any>}
   */
  run(job, onProgress = () => {}) {
    this.cancel();
    return new Promise((resolve, reject) => {
      this.#wanted = { job, onProgress, resolve, reject };
      this.#dispatch();
    });
  }

  cancel() {
    this.#wanted = null;
    if (this.#running) this.#deadline ||= setTimeout(() => this.#finish(true), GRACE_MS);
  }

  #dispatch() {
    if (this.#running || !this.#wanted) return;
    if (!this.#worker) {
      const worker = (this.#worker = new Worker(this.#address));
      worker.onmessage = ({ data }) => worker === this.#worker && this.#receive(data);
      worker.onerror = ({ message }) =>
        worker === this.#worker && this.#receive({ failure: message ?? "no worker" });
      worker.postMessage(this.#module);
    }
    this.#running = this.#wanted;
    this.#worker.postMessage(this.#running.job);
  }

  /** @param {{progress?: unknown, answer?: unknown, failure?: string}} message */
  #receive({ progress, answer, failure }) {
    const task = this.#running === this.#wanted ? this.#wanted : null;
    if (progress) return task?.onProgress(progress);
    if (task) this.#wanted = null;
    this.#finish(failure !== undefined);
    if (failure === undefined) task?.resolve(answer);
    else task?.reject(new Error(failure));
  }

  /** @param {boolean} endsWorker */
  #finish(endsWorker) {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
    this.#running = null;
    if (endsWorker) {
      this.#worker?.terminate();
      this.#worker = null;
    }
    this.#dispatch();
  }
}
