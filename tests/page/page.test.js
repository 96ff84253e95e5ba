// Drives the built page. Each visit also fails on any console message and on any request.
import { after, before, describe, test } from "node:test";
import { keeping } from "./keeping.js";
import { looks } from "./looks.js";
import { openings } from "./openings.js";
import { playing } from "./playing.js";
import { studying } from "./studying.js";
import { Visit, launch } from "./visit.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

function visiting(name, steps, options = {}) {
  test(name, async () => {
    const visit = await Visit.open(browser, options);
    try {
      await steps(visit);
    } finally {
      await visit.close();
    }
  });
}

for (const group of [playing, openings, studying, keeping, looks])
  describe(group.name, () => group(visiting));
