// All that the page shows. The game itself, with every rule, is in the library.
import { Game, Refusal } from "./library.js";
import { seatHolding, seatName } from "./match.js";
import { firstSettings } from "./settings.js";
import { Store } from "./store.js";

/** @import { Analysis, Colour, Defence, JudgedMove, Solution } from "./answers.js" */
/** @import { Library } from "./library.js" */
/** @import { Match } from "./match.js" */
/** @import { Settings } from "./settings.js" */
/** @import { SavedGame } from "./store.js" */

/** @typedef {"play" | "study" | "review" | "games" | "settings"} Tab */
/** @typedef {{text: string, remedy?: {label: string, run: () => void}}} Notice */
/** @typedef {{name: string, bytes: Uint8Array, number: number, hasMore: boolean}} OpenFile */
/** @typedef {{kind: "solve" | "defend", answer: (Solution & Defence) | null}} Finding */
/** @typedef {{nodes: number[], done: number, moves: JudgedMove[] | null}} Review */

export class Model {
  store = new Store();

  // The game on the board.
  id = "";
  time = 0;
  /** @type {Match | null} Null for a game that is only studied. */
  match = null;
  isStudied = false;
  /** @type {number[]} Where the match stands, while it is studied. */
  livePath = [];
  isPaused = false;
  /** @type {OpenFile | null} Until the game is changed. */
  file = null;
  /** @type {SavedGame | null} While a proof is shown, the game that it came from. */
  behindProof = null;
  /** @type {Colour | "erase" | null} What a click puts down, in set-up mode. */
  brush = null;
  /** @type {Review | null} `nodes` holds each move's node. */
  review = null;

  // What is known of the current position. It goes with every change of that.
  /** @type {Analysis | null} */
  analysis = null;
  /** @type {Analysis | null} The engine's, as it thinks about its move. */
  thought = null;
  /** @type {string | null} The suggested actions; empty while they are awaited. */
  advice = null;
  /** @type {Finding | null} */
  finding = null;
  /** @type {{cells: string[], first: Colour} | null} */
  preview = null;
  /** @type {{who: string, actions: string} | null} What led here. */
  lastTurn = null;
  link = "";

  /** @type {Tab} */
  tab = "play";
  /** @type {Notice | null} */
  notice = null;

  /** @param {Library} library */
  constructor(library) {
    this.game = new Game(library);
    this.catalogue = this.game.catalogue();
    /** @type {Settings} */
    this.settings = { ...firstSettings(this.catalogue), ...this.store.get("settings") };
    this.state = this.game.state();
    this.tree = this.game.tree();
  }

  /** After any change of the position. */
  refresh() {
    this.state = this.game.state();
    this.tree = this.game.tree();
    this.analysis = this.thought = this.advice = this.finding = this.preview = null;
    this.link = "";
    if (this.isPlayed) this.livePath = this.path;
  }

  /** A person has changed the game, so nothing may put an earlier state in its place. */
  noteEdit() {
    this.file = this.notice = null;
  }

  get isPlayed() {
    return this.match !== null && !this.isStudied;
  }

  /** A record's result ends a match, but can be studied past. */
  get isOver() {
    return this.isPlayed ? this.state.result !== null : this.state.actions.length === 0;
  }

  /** The engine whose turn it is, or null. */
  get actingEngine() {
    if (!this.match || !this.isPlayed || this.isOver) return null;
    const seat = this.match.seats[seatHolding(this.match, this.state, this.state.actor)];
    return seat.isEngine ? seat : null;
  }

  get awaitsPerson() {
    return !this.isOver && !this.actingEngine;
  }

  get mayHint() {
    return this.awaitsPerson && !this.brush && (!this.isPlayed || this.settings.allowsHints);
  }

  get mayUndo() {
    if (this.brush || (this.isPlayed && !this.settings.allowsUndo)) return false;
    return this.depth > 0 || this.state.result !== null;
  }

  /** The current node's place in the tree's line. */
  get depth() {
    return this.tree.line.findIndex(({ node }) => node === this.state.node);
  }

  get path() {
    return this.tree.line
      .slice(1, this.depth + 1)
      .map(({ node, branches }) => branches.findIndex(([first]) => first.node === node))
      .map((index) => Math.max(index, 0));
  }

  /**
   * Steps as far along a path as the game has it.
   * @param {number[]} path
   */
  follow(path) {
    this.game.go(0);
    let { line } = this.game.tree();
    for (const [depth, index] of path.entries()) {
      const branch = index > 0 && line[depth + 1]?.branches[index];
      if (!branch) continue;
      this.game.go(branch[0].node);
      line = this.game.tree().line;
    }
    this.game.go(line[Math.min(path.length, line.length - 1)].node);
  }

  /**
   * Makes a change to the tree, and keeps the match's place in it.
   * @param {() => void} change
   */
  reshape(change) {
    const { node } = this.state;
    this.follow(this.livePath);
    const live = this.game.state().node;
    this.game.go(node);
    change();
    const after = this.game.state().node;
    try {
      this.game.go(live);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error; // It was removed, so the match steps back.
    }
    this.refresh();
    this.livePath = this.path;
    this.game.go(after);
  }

  /**
   * Empty for a player whom the record does not name.
   * @param {Colour} colour
   */
  playerName(colour) {
    const { match, state } = this;
    return match ? seatName(match, seatHolding(match, state, colour)) : state[colour];
  }

  /** The review's word on the move that led here. */
  get judgement() {
    const number = (this.review?.nodes.indexOf(this.state.node) ?? -1) + 1;
    return this.review?.moves?.find((move) => move.number === number) ?? null;
  }
}
