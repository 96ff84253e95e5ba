import assert from "node:assert/strict";

async function assertInView(v, ...selectors) {
  const { width, height } = v.page.viewportSize();
  for (const selector of selectors) {
    const box = await v.page.locator(selector).boundingBox();
    const isInside = box.x + box.width <= width && box.y + box.height <= height;
    assert.ok(box.x >= 0 && box.y >= 0 && isInside, `${selector} at ${width}x${height}`);
  }
}

export function looks(visiting) {
  visiting("it is played by keyboard alone", async (v) => {
    const { keyboard } = v.page;
    for (const key of ["Tab", "Tab", "Tab", "ArrowUp", "ArrowRight"]) await keyboard.press(key);
    await v.sees("#readout[aria-live=polite]", "i9");
    await keyboard.press("Enter");
    await v.sees("#announcer", "Move 2");
    assert.match(await v.cells(), /^i9 /);
    await keyboard.press("Control+z");
    assert.equal(await v.cells(), "");
    for (const key of ["Shift+Tab", "Enter"]) await keyboard.press(key);
    await v.sees("dialog[open] #start:focus");
  });

  visiting("the board stays whole, with Undo and New game in view", async (v) => {
    for (const [width, height] of [
      [1280, 800],
      [1900, 500],
      [740, 360],
      [800, 1100],
      [360, 640],
    ]) {
      await v.page.setViewportSize({ width, height });
      await assertInView(v, "#board", "#undo", "#new-game");
    }
  });

  visiting(
    "a Chinese phone of 360 px is played by touch",
    async (v) => {
      const place = await v.place("h8");
      await v.page.touchscreen.tap(...place);
      await v.sees("#readout", "再点一次落子");
      assert.equal(await v.cells(), "");
      await v.page.touchscreen.tap(...place);
      await v.sees("#announcer", "第 2 手");
      await v.give("paste", "h8 a1 i8 a15 j8 o1");
      await v.sees("#line-1", /随后在 \w+ 或 \w+ 成五/);
      for (const tab of ["play", "study", "review", "games", "settings"]) {
        await v.page.tap(`#tab-${tab}`);
        await v.page.evaluate(() => scrollTo(0, 1e4));
        await assertInView(v, "#undo", "#new-game");
        assert.equal(await v.page.evaluate(() => document.documentElement.scrollWidth), 360);
      }
    },
    { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true, locale: "zh-CN" },
  );
}
