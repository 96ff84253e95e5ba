// The page of `sente-train fit --curves`.
import { lineChart } from "./chart.js";
import { html } from "./dom.js";

/** @import { Child } from "./dom.js" */

const CURVE_TITLES = {
  value_loss: "Value loss, training",
  held_out_value_loss: "Value loss, held-out games",
  policy_loss: "Policy loss, training",
  held_out_policy_loss: "Policy loss, held-out games",
  held_out_agreement: "First choice is the best move, held-out games",
};

/**
 * @param {({epoch: number} & Record<string, number | null>)[]} lines As `fit --json` prints them.
 * @returns {Child[]}
 */
export function trainingReport(lines) {
  const curves = Object.entries(CURVE_TITLES).map(([key, title]) => {
    const points = lines.map((line) => ({ x: line.epoch, y: line[key] }));
    if (points.every(({ y }) => y === null)) return null;
    const chart = lineChart({ xLabel: "Epoch", yLabel: key, points });
    return html("section", {}, html("h2", {}, title), chart);
  });
  return [html("div", { class: "beside" }, ...curves)];
}
