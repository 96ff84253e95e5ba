// Builds a report from the data in its page: lines of JSON, of which the first says what follows.
import { html } from "./dom.js";
import { reviewReport } from "./review.js";
import { tournamentReport } from "./tournament.js";
import { trainingReport } from "./training.js";

/** @import { Child } from "./dom.js" */

/** @type {Record<string, (records: any) => Child[]>} */
const REPORTS = { tournament: tournamentReport, review: reviewReport, training: trainingReport };

function showReport() {
  const data = document.getElementById("sente-report")?.textContent ?? "";
  const lines = data.trim().split("\n");
  const [{ kind, title }, ...records] = lines.map((line) => JSON.parse(line));
  document.title = title;
  document.body.append(html("main", {}, html("h1", {}, title), ...REPORTS[kind](records)));
}

showReport();
