import assert from "node:assert/strict";

export function studying(visiting) {
  visiting("hints are equal on symmetric cells, and say why a result is proven", async (v) => {
    await v.newGame(["person", "person"]);
    await v.play("h8");
    await v.press("showsRate", "showsDots", "showsHeat");
    await v.sees(".dot");
    const heat = await v.page.$$eval(".heat", (marks) =>
      Object.fromEntries(marks.map((m) => [m.dataset.cell, m.firstChild.getAttribute("opacity")])),
    );
    assert.equal(Object.keys(heat).length, 224);
    for (const cell of ["g9", "i7", "i9"]) assert.equal(heat[cell], heat.g7);
    await v.hover("a1");
    await v.sees("#readout", /^a1 · .* for White/);

    await v.play("a1 i8 a15 j8 o1");
    await v.hover("g8");
    await v.sees("#readout", "g8 · Win for Black · five follows at f8 or k8");
    await v.press("showsRate", "showsDots", "showsHeat");
    assert.equal(await v.count(".dot, .heat"), 0);
    const jobs = await v.jobs();
    await v.play("g8");
    await v.page.waitForTimeout(300);
    assert.deepEqual(await v.jobs(), jobs);
  });

  visiting("the tree takes variations and comments, and leaves the match alone", async (v) => {
    const { keyboard } = v.page;
    await v.newGame(["person", "person"]);
    await v.play("h8 i9 j8");
    await v.press("tab-study", "showsLines");
    await keyboard.press("ArrowLeft");
    await keyboard.press("ArrowLeft");
    await v.play("g7 f6");
    await v.page.fill("#comment", "Too slow");
    await v.page.click("#tree .fork .chip");
    assert.equal(await v.cells(), "h8 i9");
    await keyboard.press("ArrowDown");
    await keyboard.press("End");
    await v.reload();
    assert.equal(await v.cells(), "h8 g7 f6");
    assert.equal(await v.page.inputValue("#comment"), "Too slow");
    await v.press("promote", "back", "remove");
    assert.equal(await v.count("#tree .fork"), 0);
    await v.press("remedy");
    assert.equal(await v.count("#tree .fork"), 1);
    await v.press("tab-play");
    assert.equal(await v.cells(), "h8 i9 j8");
  });

  visiting("a best line is previewed, and can be played on from", async (v) => {
    await v.give("paste", "1. h8 i9 2. j8");
    await v.sees("#line-1");
    await v.pointAt("line-1");
    await v.sees(".preview");
    // The lines deepen during a slow click.
    await v.page.mouse.down();
    const [depth] = await v.texts("label:has(#showsLines)");
    await v.sees(`label:has(#showsLines):not(:has-text("${depth}"))`);
    await v.page.mouse.up();
    assert.equal((await v.cells()).split(" ").length, 4);
    await v.press("play-on");
    await v.play("a1");
    await v.sees("#announcer", /Move 6: White/);
  });

  visiting("a position is set up, defended and solved, with its proof", async (v) => {
    await v.press("tab-study", "showsLines", "set-up");
    await v.play("h8 i8 j8 c3 c3");
    await v.press("brush-white");
    await v.play("a1");
    await v.press("mover-white", "end-set-up", "defend");
    await v.sees("#finding", "Black threatens to win by force");
    assert.deepEqual((await v.cells(".defence")).split(" ").sort(), ["g8", "k8"]);
    await v.play("o1");
    await v.press("solve");
    await v.sees("#show-proof");
    await v.press("show-proof", "to-end");
    await v.sees("#status", "Black wins");
    await v.press("leave-proof");
    assert.equal(await v.cells(), "a1 h8 i8 j8 o1");
  });

  visiting("a review's curve and list jump to a mistake", async (v) => {
    await v.give("paste", "h8 h9 i8 i9 j8 a1 g8");
    await v.press("tab-review");
    await v.page.selectOption("#effort", { label: "Quick" });
    await v.press("begin-review");
    await v.page.click(".chart a:nth-of-type(2)");
    assert.equal(await v.cells(), "h8 h9");
    await v.press("fault-6");
    await v.sees("#judgement", "It loses by force");
    const better = await v.cells(".better");
    await v.press("better");
    assert.equal(await v.cells(), `h8 h9 i8 i9 j8 ${better}`);
  });
}
