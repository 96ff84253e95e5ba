import assert from "node:assert/strict";

const PEOPLE = ["person", "person"];

/** Keeps the workers' answers back until `release` is called. */
function holdAnswers() {
  const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, "onmessage");
  window.held = [];
  window.release = () => window.held.splice(0).forEach((deliver) => deliver());
  Object.defineProperty(Worker.prototype, "onmessage", {
    set(handler) {
      set.call(this, (event) => "answer" in event.data && window.held.push(() => handler(event)));
    },
  });
}

export function playing(visiting) {
  visiting("a first visit is played with one click, undone and resigned", async (v) => {
    await v.hover("h8");
    assert.equal(await v.cells(".ghost"), "h8");
    await v.play("h8");
    await v.sees("#announcer", /Move 2: White [a-o]\d+\. Your move/);
    assert.equal(await v.cells(".last"), (await v.cells()).split(" ")[1]);
    assert.deepEqual(await v.jobs(), ["think"], "hints that are off ask for nothing");
    await v.press("undo");
    assert.equal(await v.cells(), "");
    await v.press("resign");
    await v.sees("#status", "White winsResignation");
    await v.press("tab-settings", "allowsUndo", "allowsHints", "tab-play", "undo");
    await v.sees("#status", "White wins");
    assert.equal(await v.count("#advise, #showsHeat"), 0);
  });

  visiting("a series keeps its score and swaps the colours", async (v) => {
    await v.newGame(PEOPLE, { games: "2", width: "9", height: "7" });
    await v.play("a1 a2 b1 b2 c1 c2 d1 d2 e1");
    await v.sees("#status", "Black winsFive in a row at e1");
    assert.equal(await v.count(".struck"), 1);
    assert.deepEqual(await v.texts(".seat"), ["BlackPlayer 11", "WhitePlayer 20"]);
    await v.press("next-game");
    await v.reload();
    assert.deepEqual(await v.texts(".seat"), ["BlackPlayer 20", "WhitePlayer 11"]);
  });

  visiting("a forbidden point is shown with its reason, and refused", async (v) => {
    await v.newGame(PEOPLE, { rule: "renju" });
    await v.play("h8 a1 i8 a3 g9 a5 g10 a7 g8");
    assert.equal(await v.cells(".forbidden"), "g8");
    await v.sees("#readout", "g8 · forbidden: double three");
    await v.sees("#notice", "g8 is forbidden for Black: double three");
    await v.press("pass", "tab-settings", "showsNumbers");
    await v.sees("#status", "White to move");
    assert.equal((await v.texts(".stone:not(.ghost) text")).join(""), "12345678");
  });

  visiting("two engines play each other, and can be paused", async (v) => {
    await v.newGame(["engine", "engine"], {
      rule: "caro",
      width: "5",
      "seat1-search": "mcts",
      "seat1-level": "7",
    });
    await v.sees("#announcer", /Move [3-9]/);
    await v.press("pause");
    await v.sees("#status", "Paused");
  });

  visiting(
    "an answer about an earlier position is never drawn",
    async (v) => {
      const held = () => v.page.waitForFunction(() => window.held.length > 0);
      const undoAndRelease = async () => {
        await v.page.evaluate(() => (document.getElementById("undo").click(), window.release()));
        await v.page.waitForTimeout(400);
      };
      await v.play("h8");
      await held();
      await undoAndRelease();
      assert.equal(await v.cells(), "");

      await v.newGame(PEOPLE);
      await v.play("h8");
      await v.press("advise");
      await held();
      await undoAndRelease();
      assert.equal(await v.count(".advice, #advice"), 0);
    },
    { before: holdAnswers },
  );
}
