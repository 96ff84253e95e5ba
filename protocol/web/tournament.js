// The arena's report.html.
import { errorBarChart, lineChart } from "./chart.js";
import { html, table } from "./dom.js";
import { Replay, gameLink, parseStones } from "./replay.js";

/** @import { Child } from "./dom.js" */
/** @import { StoredGame } from "./replay.js" */

/**
 * The parts of results.json that the page shows.
 * @typedef {{name: string, wins: number, draws: number, losses: number}} Tally
 * @typedef {{elo: number | null, elo_low: number | null, elo_high: number | null}} Rating
 * @typedef {{score: number, los: number, pairs: number[], opponents: Tally[]}} Scores
 * @typedef {{limits: string, forfeits: number, ms_per_move: number}} Conduct
 * @typedef {{command: string | null, checksum: string | null}} Program
 * @typedef {Tally & Rating & Scores & Conduct & Program} Engine
 * @typedef {{lower_bound: number, upper_bound: number}} Sprt
 * @typedef {{rule: string, size: number, openings: string | null, machines: string[]}} Setting
 * @typedef {{games: number, anchor: string | null, engines: Engine[], sprt?: Sprt}} Standing
 * @typedef {Setting & Standing} Results
 */

/**
 * What the page needs besides.
 * @typedef {object} Commentary
 * @property {string} count
 * @property {string} notes A line for each.
 * @property {number[]} ranking Indices of engines, the best first.
 * @property {string} [sprt]
 * @property {(number | null)[]} [ratios] The test's ratio after each pair.
 * @property {number} listed_forfeits
 */

/**
 * `thoughts` has a text for each move, such as "12 ms depth 9 score +M5 nodes 812".
 * @typedef {{black?: string, white?: string, thoughts?: string[]}} Thinking
 * @typedef {StoredGame & Thinking & {number: number, forfeited_by?: string}} ArenaGame
 */

/** @param {string} text */
const aside = (text) => html("p", { class: "muted" }, text);

/** @param {number | null} elo */
function signedElo(elo) {
  return elo === null ? "?" : `${elo <= -0.5 ? "−" : "+"}${Math.abs(elo).toFixed(0)}`;
}

/** @param {number} share */
const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** @param {Engine[]} ranked */
function standingTable(ranked) {
  return table(ranked, [
    { heading: "Engine", cell: (e) => e.name, isText: true },
    { heading: "Elo", cell: (e) => signedElo(e.elo) },
    { heading: "95% interval", cell: (e) => `${signedElo(e.elo_low)} to ${signedElo(e.elo_high)}` },
    { heading: "Wins", cell: (e) => String(e.wins) },
    { heading: "Draws", cell: (e) => String(e.draws) },
    { heading: "Losses", cell: (e) => String(e.losses) },
    { heading: "Score", cell: (e) => percent(e.score) },
    { heading: "Forfeits", cell: (e) => String(e.forfeits) },
    { heading: "ms a move", cell: (e) => e.ms_per_move.toFixed(2) },
    { heading: "Limits", cell: (e) => e.limits, isText: true },
  ]);
}

/**
 * @param {Engine[]} ranked
 * @param {string | null} anchor
 */
function eloChart(ranked, anchor) {
  const unanchored = ranked.length === 2 ? "against the other" : "around the mean";
  const base = anchor === null ? unanchored : "on the anchor's scale";
  return errorBarChart(
    `Elo ${base}, with 95% interval`,
    ranked.map((e) => ({ name: e.name, value: e.elo, low: e.elo_low, high: e.elo_high })),
  );
}

/** @param {Engine} first */
function duelSummary({ name, los, pairs }) {
  const likelihood = `Likelihood that ${name} is stronger: ${percent(los)}.`;
  const counts = `Its pairs with 0, ½, 1, 1½ and 2 points: ${pairs.join(", ")}.`;
  return html("p", {}, `${likelihood} ${counts}`);
}

/**
 * @param {Engine} engine
 * @param {Engine} other
 */
function encounter(engine, other) {
  const tally = engine.opponents.find(({ name }) => name === other.name);
  if (!tally) return null;
  const { wins, draws, losses } = tally;
  const tone = wins > losses ? "good" : wins < losses ? "bad" : "";
  return html("span", { class: tone }, `+${wins} =${draws} −${losses}`);
}

/** @param {Engine[]} ranked */
function crossTable(ranked) {
  const columns = ranked.map((other) => ({
    heading: other.name,
    cell: (/** @type {Engine} */ engine) => encounter(engine, other),
  }));
  return [
    html("h2", {}, "Cross table"),
    aside("Wins, draws and losses of each row against each column."),
    table(ranked, [{ heading: "", cell: (engine) => engine.name, isText: true }, ...columns]),
  ];
}

/**
 * @param {Sprt} sprt
 * @param {Commentary} commentary
 */
function sprtSection(sprt, commentary) {
  return [
    html("h2", {}, "Sequential test"),
    html("p", {}, commentary.sprt),
    lineChart({
      xLabel: "Pairs",
      yLabel: "Log-likelihood ratio",
      points: [0, ...(commentary.ratios ?? [])].map((y, x) => ({ x, y })),
      guides: [
        { y: sprt.upper_bound, label: "accept H1" },
        { y: sprt.lower_bound, label: "accept H0" },
      ],
    }),
  ];
}

/**
 * @param {ArenaGame[]} games
 * @param {number} total
 * @param {number} most
 */
function forfeitList(games, total, most) {
  if (total === 0) return [aside("None.")];
  const all = games.map((game, index) => ({ ...game, link: gameLink(index) }));
  const listed = all.filter((game) => game.forfeited_by !== undefined).slice(0, most);
  return [
    table(listed, [
      { heading: "Game", cell: (game) => html("a", { href: game.link }, String(game.number)) },
      { heading: "Engine", cell: (game) => game.forfeited_by, isText: true },
      { heading: "Reason", cell: (game) => game.reason, isText: true },
    ]),
    listed.length < total && aside(`These are ${listed.length} of ${total}; games.sgf has all.`),
  ];
}

/**
 * Both engines' scores for Black. A win or a loss that an engine has seen lies at the edge.
 * @param {ArenaGame} game
 * @param {number} index
 */
function scoreCurves(game, index) {
  const claims = parseStones(game.moves).flatMap(({ colour }, move) => {
    const thought = game.thoughts?.[move] ?? "";
    const [, sign, decided, size] = /score ([+-]?)(M?)(\S+)/.exec(thought) ?? [];
    const side = (sign === "-") === (colour === "black") ? -1 : 1;
    return size ? [{ colour, x: move + 1, y: side * (decided ? Infinity : Number(size)) }] : [];
  });
  if (claims.length === 0) return [];
  const edge = 1.2 * Math.max(1, ...claims.map(({ y }) => Math.abs(y)).filter(Number.isFinite));
  /** @param {string} colour */
  const curve = (colour) =>
    claims
      .filter((claim) => claim.colour === colour)
      .map(({ x, y }) => ({ x, y: Math.max(-edge, Math.min(y, edge)), link: gameLink(index, x) }));
  const keys = [
    html("span", { class: "key" }, `━ ${game.black} (Black)`),
    html("span", { class: "key rival" }, ` ━ ${game.white} (White)`),
  ];
  return [
    html("p", {}, ...keys),
    lineChart({
      xLabel: "Move",
      yLabel: "Score for Black, in each engine's unit",
      points: curve("black"),
      rival: curve("white"),
      yRange: [-edge, edge],
    }),
  ];
}

/**
 * @param {ArenaGame[]} games
 * @param {number} total
 */
function gamesSection(games, total) {
  const curves = html("div", { class: "curves" });
  const replay = new Replay(games, (index) => {
    curves.replaceChildren(...scoreCurves(games[index], index));
    return (games[index].thoughts ?? []).map((text) => ({
      text: text.replace(/ (?=depth|score|nodes)/g, ", "),
    }));
  });
  return [
    html("h2", {}, "Games"),
    games.length < total &&
      aside(`This page holds ${games.length} of the ${total} games; games.sgf has all.`),
    replay.element,
    curves,
  ];
}

/** @param {Results} results */
function originSection({ engines, openings, machines }) {
  return [
    html("h2", {}, "Conditions"),
    openings !== null && html("p", {}, `Openings: ${openings}`),
    ...machines.map((machine) => html("p", {}, `Machine: ${machine}`)),
    table(engines, [
      { heading: "Engine", cell: (e) => e.name, isText: true },
      { heading: "Command", cell: (e) => e.command ?? "?", isText: true },
      { heading: "Checksum", cell: (e) => e.checksum ?? "?", isText: true },
    ]),
  ];
}

/**
 * @param {[Results, Commentary, ...ArenaGame[]]} records
 * @returns {Child[]}
 */
export function tournamentReport([results, commentary, ...games]) {
  const { engines, rule, size, sprt } = results;
  const ranked = commentary.ranking.map((index) => engines[index]);
  const forfeits = engines.reduce((sum, engine) => sum + engine.forfeits, 0);
  return [
    aside(`${commentary.count}; ${rule} on ${size}×${size}`),
    html("h2", {}, "Standing"),
    standingTable(ranked),
    ...commentary.notes.split("\n").map((line) => line && html("p", {}, line)),
    eloChart(ranked, results.anchor),
    engines.length === 2 && duelSummary(engines[0]),
    ...crossTable(ranked),
    ...(sprt ? sprtSection(sprt, commentary) : []),
    html("h2", {}, "Forfeits"),
    ...forfeitList(games, forfeits, commentary.listed_forfeits),
    ...(games.length > 0 ? gamesSection(games, results.games) : []),
    ...originSection(results),
  ];
}
