// Study: moving about the tree and changing it, setting stones up, proofs and reviews.
import { t } from "../model/words.js";

/** @import { Colour, JudgedMove, State } from "../model/answers.js" */
/** @import { Model } from "../model/model.js" */
/** @import { Thinker } from "../model/thinker.js" */
/** @import { Controller } from "./controller.js" */

export class Tutor {
  #controller;
  #model;
  #reviewer;

  /**
   * @param {Controller} controller
   * @param {Thinker} reviewer
   */
  constructor(controller, reviewer) {
    this.#controller = controller;
    this.#model = controller.model;
    this.#reviewer = reviewer;
  }

  /** @param {number} node */
  go(node) {
    const model = this.#model;
    if (model.isPlayed) this.#controller.show("study");
    if (node === model.state.node || !this.#controller.attempt(() => model.game.go(node))) return;
    model.lastTurn = null;
    this.#controller.moved();
  }

  /** @param {number} moves */
  step(moves) {
    const { tree, depth } = this.#model;
    this.go(tree.line[Math.max(0, Math.min(depth + moves, tree.line.length - 1))].node);
  }

  /**
   * To the next or the previous variation of the last fork.
   * @param {1 | -1} direction
   */
  switchBranch(direction) {
    const { tree, depth } = this.#model;
    const forks = tree.line.slice(0, depth + 1).filter(({ branches }) => branches.length > 0);
    const fork = forks.at(-1);
    const place = fork?.branches.findIndex(([first]) => first.node === fork.node) ?? 0;
    const branch = fork?.branches[place + direction];
    if (branch) this.go(branch[0].node);
  }

  /** @param {string} text */
  comment(text) {
    const model = this.#model;
    model.game.set("comment", text);
    model.state.comment = text;
    model.tree = model.game.tree();
    model.noteEdit();
    this.#controller.keeper.saveSoon();
    this.#controller.render();
  }

  promote() {
    this.#model.reshape(this.#model.game.promote);
    this.#model.noteEdit();
    this.#controller.moved();
  }

  remove() {
    const model = this.#model;
    const { keeper } = this.#controller;
    const before = keeper.snapshot();
    model.reshape(model.game.remove);
    model.noteEdit();
    const remedy = { label: t("Restore"), run: () => keeper.restore(before) };
    model.notice = { text: t("The variation was deleted."), remedy };
    this.#controller.moved();
  }

  /** @param {Model["preview"]} preview */
  preview(preview) {
    if (preview === this.#model.preview) return;
    this.#model.preview = preview;
    this.#controller.render();
  }

  /**
   * Adds a line as a variation, and steps to its first move.
   * @param {string[]} cells
   */
  enterLine(cells) {
    const { game } = this.#model;
    this.#controller.attempt(() => {
      game.play(cells[0]);
      const { node } = game.state();
      // A line may run on to a block that Black is forbidden.
      for (const cell of cells.slice(1)) {
        if (!game.state().legal.includes(cell)) break;
        game.play(cell);
      }
      game.go(node);
    });
    this.#model.noteEdit();
    this.#controller.moved();
  }

  /** @param {JudgedMove} move The one that led here. */
  enterBetterLine({ best }) {
    this.step(-1);
    if (best) this.enterLine(best.line);
    this.#controller.show("study");
  }

  /** The stones become a game of their own, so that the one they came from stays whole. */
  beginSetUp() {
    const model = this.#model;
    if (!this.#controller.keeper.replaceGame(() => this.#put(model.state.stones))) return;
    model.brush = "black";
    this.#controller.moved();
  }

  /**
   * @param {Omit<State["stones"][number], "number">[]} stones
   * @param {Colour} [toMove]
   */
  #put(stones, toMove = this.#model.state.to_move) {
    const cells = (/** @type {Colour} */ colour) =>
      stones.filter((stone) => stone.colour === colour).map(({ cell }) => cell);
    this.#model.game.setUp(cells("black"), cells("white"), toMove);
  }

  /** @param {Model["brush"]} brush Null ends set-up mode. */
  useBrush(brush) {
    this.#model.brush = brush;
    this.#controller.moved();
  }

  /** @param {string} cell A stone of the brush's colour is taken off. */
  paint(cell) {
    const { brush, state } = this.#model;
    const stones = state.stones.filter((stone) => stone.cell !== cell);
    const old = state.stones.find((stone) => stone.cell === cell);
    if (brush && brush !== "erase" && old?.colour !== brush)
      stones.push({ cell, colour: brush, number: 0 });
    this.arrange(stones);
  }

  /**
   * @param {State["stones"]} stones
   * @param {Colour} [toMove]
   */
  arrange(stones, toMove) {
    this.#put(stones, toMove);
    this.#controller.moved();
  }

  /** @param {string} sgf */
  showProof(sgf) {
    const model = this.#model;
    const { keeper } = this.#controller;
    const behind = model.behindProof ?? keeper.snapshot();
    if (!keeper.replaceGame(() => model.game.read("proof", sgf, "top"))) return;
    model.behindProof = behind;
    model.game.go(0);
    this.#controller.moved();
  }

  /** Reviews the line that is shown, to its end. */
  review() {
    const model = this.#model;
    const { game, tree, state } = model;
    if (!this.#controller.attempt(() => game.go(tree.line[tree.line.length - 1].node))) return;
    const line = game.line();
    const count = game.state().stones.filter(({ number }) => number > 0).length;
    game.go(state.node);
    const nodes = tree.line.filter(({ kind }) => kind === "move").map(({ node }) => node);
    /** @type {NonNullable<Model["review"]>} */
    const review = (model.review = { nodes: nodes.slice(-count), done: 0, moves: null });
    const update = (/** @type {object} */ news) => {
      Object.assign(review, news);
      this.#controller.adviser.reconsider();
      this.#controller.render();
    };
    this.#reviewer
      .run({ kind: "review", line, settings: { nodes: model.settings.reviewNodes } }, update)
      .then(update, (error) => {
        this.stopReview();
        this.#controller.engineFailed(error);
      });
    update({});
  }

  /** A finished review stays. */
  stopReview() {
    if (!this.#model.review || this.#model.review.moves) return;
    this.#reviewer.cancel();
    this.#model.review = null;
  }
}
