// sente.h in JavaScript. The page and each worker have an instance of their own.

/** @import { Catalogue, Reading, Rows, State, Tree } from "./answers.js" */

/** What the library said when it refused a call. */
export class Refusal extends Error {}

const WASI_BAD_FILE = 8;

export class Library {
  /** @type {Record<string, (...numbers: number[]) => number>} */
  #functions = {};
  #memory = new WebAssembly.Memory({ initial: 0 });
  /** @type {(json: string) => void} */
  onProgress = () => {};

  /** @param {WebAssembly.Module} module */
  static async start(module) {
    const library = new Library();
    const { exports } = await WebAssembly.instantiate(module, library.#imports(module));
    library.#functions = /** @type {any} */ (exports);
    library.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    library.call("_initialize");
    return library;
  }

  /**
   * The system has a clock, an empty environment and no files.
   * @param {WebAssembly.Module} module
   */
  #imports(module) {
    const view = () => new DataView(this.#memory.buffer);
    /** @type {Record<string, (...numbers: number[]) => number>} */
    const system = {};
    for (const { name } of WebAssembly.Module.imports(module)) system[name] = () => WASI_BAD_FILE;
    system.clock_time_get = (_clock, _precision, result) => {
      view().setBigUint64(result, BigInt(Math.round((1 + performance.now()) * 1e6)), true);
      return 0;
    };
    system.environ_sizes_get = (count, size) => {
      for (const address of [count, size]) view().setUint32(address, 0, true);
      return 0;
    };
    system.host_progress = (_context, json) => {
      this.onProgress(this.text(json));
      return 1;
    };
    return { wasi_snapshot_preview1: system, env: system };
  }

  /**
   * Texts and bytes are lent to the call as pointers.
   * @param {string} name
   * @param {(number | string | Uint8Array)[]} values
   */
  call(name, ...values) {
    const { malloc, free } = this.#functions;
    /** @type {number[]} */
    const lent = [];
    /** @param {Uint8Array} bytes */
    const lend = (bytes) => {
      const address = malloc(bytes.length + 1) >>> 0;
      if (!address) throw new Refusal("out of memory");
      lent.push(address);
      const room = new Uint8Array(this.#memory.buffer, address, bytes.length + 1);
      room.set(bytes);
      room[bytes.length] = 0;
      return address;
    };
    try {
      const numbers = values.map((value) => {
        if (typeof value === "number") return value;
        return lend(typeof value === "string" ? new TextEncoder().encode(value) : value);
      });
      return this.#functions[name](...numbers) >>> 0;
    } finally {
      for (const address of lent) free(address);
    }
  }

  /** @param {number} address */
  text(address) {
    const bytes = new Uint8Array(this.#memory.buffer, address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }
}

/** A handle of the library, whose failures become exceptions. */
export class Handle {
  #kind;

  /**
   * @param {Library} library
   * @param {"game" | "engine"} kind
   */
  constructor(library, kind) {
    this.#kind = kind;
    this.library = library;
    this.address = library.call(`sente_${kind}_create`);
    if (!this.address) throw new Refusal("out of memory");
  }

  /**
   * @param {string} name Without "sente_".
   * @param {(number | string | Uint8Array)[]} values
   */
  ask(name, ...values) {
    const answer = this.library.call(`sente_${name}`, this.address, ...values);
    if (answer) return answer;
    const error = this.library.call(`sente_${this.#kind}_error`, this.address);
    throw new Refusal(this.library.text(error));
  }

  /** @type {(name: string, ...values: (number | string | Uint8Array)[]) => string} */
  askText(name, ...values) {
    return this.library.text(this.ask(name, ...values));
  }

  /** @type {(name: string, ...values: (number | string | Uint8Array)[]) => any} */
  askJson(name, ...values) {
    return JSON.parse(this.askText(name, ...values));
  }

  /** @type {(name: string, value: string | number | boolean) => void} */
  set(name, value) {
    this.ask(`${this.#kind}_set`, name, String(value));
  }
}

export class Game extends Handle {
  /** @type {Rows} */
  #rows = "top";

  /** @param {Library} library */
  constructor(library) {
    super(library, "game");
  }

  get rows() {
    return this.#rows;
  }

  set rows(rows) {
    this.set("rows", rows);
    this.#rows = rows;
  }

  /**
   * @template T
   * @param {Rows} rows
   * @param {() => T} work
   */
  #withRows(rows, work) {
    this.set("rows", rows);
    try {
      return work();
    } finally {
      this.set("rows", this.#rows);
    }
  }

  /** @type {() => Catalogue} */
  catalogue = () => this.askJson("game_catalogue");
  /** @type {() => State} */
  state = () => this.askJson("game_state");
  /** @type {() => Tree} */
  tree = () => this.askJson("game_tree");
  /** @type {(rule: string, size: string, opening: string) => unknown} */
  start = (rule, size, opening) => this.ask("game_start", rule, size, opening);
  /** @type {(black: string[], white: string[], toMove: string) => unknown} */
  setUp = (black, white, toMove) =>
    this.ask("game_set_up", black.join(" "), white.join(" "), toMove);
  /** @type {(actions: string) => unknown} */
  play = (actions) => this.ask("game_play", actions);
  /** @type {(node: number) => unknown} */
  go = (node) => this.ask("game_go", node);
  undo = () => this.ask("game_undo");
  remove = () => this.ask("game_remove");
  promote = () => this.library.call("sente_game_promote", this.address);
  sgf = () => this.askText("game_write", ".sgf", 0);

  /** The moves so far as SGF, which is the same wherever row 1 is shown. */
  line = () => this.#withRows("top", () => this.askText("game_write_line"));

  /**
   * @param {string} name
   * @param {Uint8Array | string} content
   * @param {Rows} rows Where the file's picture has row 1.
   * @returns {Reading}
   */
  read(name, content, rows, number = 1) {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    return this.#withRows(rows, () => this.askJson("game_read", name, bytes, bytes.length, number));
  }
}
