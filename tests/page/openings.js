import assert from "node:assert/strict";

/** Each step is what the prompt must say, and the cells or the choice that answer it. */
const SCRIPTS = {
  swap2: "stone 1:h8 a1 b5|your colour:add|stone 4:c9 d2|your colour:white",
  swap: "stone 1:h8 a1 b5|your colour:black",
  swap1: "stone 1:a1|your colour:black",
  pro: "on the centre:h8 i8|outside the central 5×5:j8 k8",
  longpro: "on the centre:h8 i8|outside the central 7×7:k8 l8",
  rif: "on the centre:h8|3×3:a1 h9|5×5:i9|your colour:white|stone 4:g7|1 of 2:a1 b3|Keep one:b3",
  yamaguchi: "centre:h8 h9 i9|How many:1|offered. 1:black|stone 4:g7|1 of 1:a1|Keep one:a1",
  soosyrv: "centre:h8 h9 i9|colour:white|stone 4:g7|How many:2|colour:black|of 2:a1 b3|Keep:a1",
  taraguchi:
    "centre:h8|colour:white|3×3:h9|colour:black|5×5:i9|colour:white|7×7:g7|colour:10|" +
    "1 of 10:a1 a2 a3 a4 a5 a6 a7 a8 a9 a10|Keep one:a4",
};

export function openings(visiting) {
  visiting("two people go through each rule, and a reload keeps the step", async (v) => {
    await v.press("new-game");
    assert.equal(await v.count("#opening option"), Object.keys(SCRIPTS).length + 1);
    await v.press("cancel");
    for (const [opening, script] of Object.entries(SCRIPTS)) {
      await v.newGame(["person", "person"], { opening });
      for (const step of script.split("|")) {
        const [prompt, answer] = step.split(":");
        if (opening === "soosyrv" && prompt === "Keep") await v.reload();
        assert.match((await v.texts("#status strong"))[0], new RegExp(prompt), opening);
        await (/^[a-o]\d/.test(answer) ? v.play(answer) : v.press(`do-${answer}`));
      }
      assert.match((await v.texts("#status strong"))[0], /to move/, opening);
    }
    assert.equal(await v.cells(), "h8 h9 i9 g7 a4");
    await v.press("undo");
    assert.equal(await v.count(".offer"), 10);
  });

  visiting("the engine opens, and a hint advises on the choice", async (v) => {
    await v.newGame(["engine", "person"], { opening: "yamaguchi" });
    await v.sees("#status", /Fifth moves to be offered.*Sente, level 2: h8, \w+, \w+, fifth moves/);
    await v.press("advise");
    await v.sees("#advice", /suggests: take (Black|White)/);
    await v.press("follow-advice");
    await v.sees("#announcer", /Move [45]/);
  });

  visiting("a board that is too small for the rule is refused", async (v) => {
    await v.newGame(["person", "person"], { opening: "taraguchi", width: "5" });
    await v.sees("dialog[open] .refusal", "needs a board of at least");
  });
}
