// Charts in SVG. A value that is null is unknown or infinite.
import { svg } from "./dom.js";

/** In the units of the view box. */
const CHART = { width: 560, top: 14, right: 544, footer: 42 };
const MAX_DRAWN_POINTS = 1000;
const MAX_NAME_LENGTH = 22;
const MAX_TICKS = 6;

/** Maps the values from `low` to `high` onto the coordinates from `start` to `end`. */
class Axis {
  /**
   * @param {(number | null)[]} values Those that it must span.
   * @param {number} margin A share of their range, which is added at each end.
   * @param {number} start
   * @param {number} end
   */
  constructor(values, margin, start, end) {
    const known = values.filter((value) => value !== null);
    const low = known.reduce((a, b) => Math.min(a, b), known[0] ?? 0);
    const high = known.reduce((a, b) => Math.max(a, b), low);
    const extra = high - low > 1e-9 ? (high - low) * margin : 1;
    this.low = low - extra;
    this.high = high + extra;
    this.start = start;
    this.end = end;
  }

  /** @param {number} value */
  place(value) {
    const share = (value - this.low) / (this.high - this.low);
    return this.start + Math.min(Math.max(share, 0), 1) * (this.end - this.start);
  }

  /** Round values: multiples of 1, 2 or 5 times a power of ten. */
  ticks(smallestStep = 0) {
    const rough = Math.max((this.high - this.low) / MAX_TICKS, smallestStep);
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
    const ticks = [];
    for (let n = Math.ceil(this.low / step); n * step <= this.high + step * 1e-6; n++)
      ticks.push(Number((n * step).toPrecision(9)));
    return ticks;
  }
}

/** @type {(style: string, x1: number, y1: number, x2: number, y2: number) => SVGElement} */
const stroke = (style, x1, y1, x2, y2) => svg("line", { class: style, x1, y1, x2, y2 });

/** @type {(x: number, y: number, anchor: string, text: string) => SVGElement} */
const caption = (x, y, anchor, text) => svg("text", { x, y, "text-anchor": anchor }, text);

/**
 * An empty chart, with its horizontal axis under `bottom`.
 * @param {Axis} x
 * @param {number[]} ticks
 * @param {number} bottom
 * @param {string} label
 */
function chartFrame(x, ticks, bottom, label) {
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${CHART.width} ${bottom + CHART.footer}` },
    ...ticks.flatMap((tick) => [
      stroke("grid", x.place(tick), CHART.top, x.place(tick), bottom),
      caption(x.place(tick), bottom + 16, "middle", String(tick)),
    ]),
    caption((x.start + x.end) / 2, bottom + 35, "middle", label),
  );
}

/**
 * @typedef {object} ChartPoint
 * @property {number} x
 * @property {number | null} y
 * @property {string} [link] Where a click on the point's column leads.
 * @property {boolean} [isMarked] Stands out, as a mistake does.
 */

/**
 * @param {object} chart
 * @param {string} chart.xLabel
 * @param {string} chart.yLabel
 * @param {ChartPoint[]} chart.points By rising x. A long series is thinned to what can be seen.
 * @param {ChartPoint[]} [chart.rival] A second series, in another colour.
 * @param {{y: number, label: string}[]} [chart.guides] Horizontal lines, such as bounds.
 * @param {[number, number]} [chart.yRange] By default, one that fits the points and guides.
 */
export function lineChart({ xLabel, yLabel, points, rival = [], guides = [], yRange }) {
  const left = 72;
  const bottom = 238;
  const xs = [...points, ...rival].map((point) => point.x);
  const ys = [...points, ...rival, ...guides].map((point) => point.y);
  const x = new Axis(xs, 0, left, CHART.right);
  const y = new Axis(yRange ?? ys, yRange ? 0 : 0.08, bottom, CHART.top);

  const chart = chartFrame(x, x.ticks(xs.every(Number.isInteger) ? 1 : 0), bottom, xLabel);
  for (const tick of y.ticks()) {
    chart.append(stroke("grid", left, y.place(tick), CHART.right, y.place(tick)));
    chart.append(caption(left - 6, y.place(tick) + 4, "end", String(tick)));
  }
  const upright = caption(-(y.start + y.end) / 2, 12, "middle", yLabel);
  chart.append(svg("g", { transform: "rotate(-90)" }, upright));
  for (const guide of guides) {
    chart.append(stroke("guide", left, y.place(guide.y), CHART.right, y.place(guide.y)));
    chart.append(caption(left + 6, y.place(guide.y) - 4, "start", guide.label));
  }
  drawSeries(chart, points, "series", x, y);
  if (rival.length > 0) drawSeries(chart, rival, "series rival", x, y);
  return chart;
}

/**
 * @param {SVGElement} chart
 * @param {ChartPoint[]} points
 * @param {string} style
 * @param {Axis} x
 * @param {Axis} y
 */
function drawSeries(chart, points, style, x, y) {
  const stride = Math.floor(points.length / MAX_DRAWN_POINTS) + 1;
  const series = svg("polyline", { class: style });
  const corners = [];
  chart.append(series);
  for (const [index, point] of points.entries()) {
    if (point.y === null || (index % stride !== 0 && index !== points.length - 1)) continue;
    const [cx, cy] = [x.place(point.x), y.place(point.y)];
    corners.push(`${cx},${cy}`);
    if (point.isMarked || points.length === 1)
      chart.append(svg("circle", { class: point.isMarked ? "marked" : "", cx, cy, r: 4 }));
    if (!point.link) continue;
    const start = x.place(point.x - 0.5);
    const width = x.place(point.x + 0.5) - start;
    const column = svg("rect", { x: start, y: CHART.top, width, height: y.start - CHART.top });
    const tip = svg("title", {}, `${point.x}: ${point.y.toFixed(0)}`);
    chart.append(svg("a", { href: point.link, tabindex: -1 }, tip, column));
  }
  series.setAttribute("points", corners.join(" "));
}

/**
 * A bar with an unknown end runs to the chart's edge.
 * @param {string} label
 * @param {{name: string, value: number | null, low: number | null, high: number | null}[]} bars
 */
export function errorBarChart(label, bars) {
  const left = 170;
  const barHeight = 26;
  const values = bars.flatMap((bar) => [bar.low, bar.value, bar.high]);
  const x = new Axis(values, 0.08, left, CHART.right);
  const chart = chartFrame(x, x.ticks(), CHART.top + bars.length * barHeight, label);
  for (const [index, { name, value, low, high }] of bars.entries()) {
    const y = CHART.top + (index + 0.5) * barHeight;
    const letters = [...name];
    const shown =
      letters.length > MAX_NAME_LENGTH ? `${letters.slice(0, MAX_NAME_LENGTH).join("")}…` : name;
    const place = { class: "name", x: left - 10, y: y + 4, "text-anchor": "end" };
    chart.append(svg("text", place, shown, svg("title", {}, name)));
    chart.append(stroke("series", x.place(low ?? x.low), y, x.place(high ?? x.high), y));
    for (const end of [low, high])
      if (end !== null) chart.append(stroke("series", x.place(end), y - 5, x.place(end), y + 5));
    if (value === null) continue;
    const tip = svg("title", {}, value.toFixed(1));
    chart.append(svg("circle", { cx: x.place(value), cy: y, r: 4 }, tip));
  }
  return chart;
}
