#include "protocol/formats/replay.h"

#include "protocol/formats/json.h"

static const char WIDGET[] =
    "<div id=\"replay\">\n"
    "<select id=\"replay-game\" aria-label=\"Game\"></select>\n"
    "<svg id=\"replay-board\" role=\"img\" aria-label=\"Board\"></svg>\n"
    "<div class=\"controls\">\n"
    "<button id=\"replay-first\" title=\"Start (Home)\">|&lt;</button>\n"
    "<button id=\"replay-back\" title=\"Back (left arrow)\">&lt;</button>\n"
    "<button id=\"replay-forward\" title=\"Forward (right arrow)\">&gt;</button>\n"
    "<button id=\"replay-last\" title=\"End (End)\">&gt;|</button>\n"
    "<input id=\"replay-slider\" type=\"range\" min=\"0\" aria-label=\"Move\">\n"
    "<label><input id=\"replay-numbers\" type=\"checkbox\" checked> Numbers</label>\n"
    "</div>\n"
    "<p id=\"replay-status\" aria-live=\"polite\"></p>\n"
    "<p id=\"replay-note\"></p>\n"
    "<noscript>The board needs JavaScript.</noscript>\n"
    "</div>\n";

/* A stone is three letters: its colour, column and row. */
static const char DRAWING_SCRIPT[] =
    "const part = name => document.getElementById('replay-' + name);\n"
    "const stones = text => (text.match(/.../g) || []).map(s =>\n"
    "  ({black: s[0] === 'B', x: s.charCodeAt(1) - 97, y: s.charCodeAt(2) - 97}));\n"
    "const letter = x => String.fromCharCode(97 + x);\n"
    "const at = n => 20 * n;\n"
    "const label = (x, y, text, fill) => `<text x='${at(x)}' y='${at(y)}' fill='${fill}' ` +\n"
    "  `font-size='${text > 99 ? 8 : 10}'>${text}</text>`;\n"
    "const circle = (p, radius, style) =>\n"
    "  `<circle cx='${at(p.x)}' cy='${at(p.y)}' r='${radius}' ${style}/>`;\n"
    "const ring = (p, radius, colour) =>\n"
    "  circle(p, radius, `fill='none' stroke='${colour}' stroke-width='2'`);\n"
    "const disc = s => circle(s, 9.3,\n"
    "  `class='stone' fill='${s.black ? '#15171a' : '#fbfbf8'}' stroke='#333' "
    "stroke-width='.5'`);\n"
    "function drawBoard(game, moves, mark) {\n"
    "  let lines = '', svg = '';\n"
    "  for (let x = 0; x < game.width; x++) {\n"
    "    lines += `M${at(x)} 0V${at(game.height - 1)}`;\n"
    "    svg += label(x, -0.9, letter(x), '#5b4418');\n"
    "  }\n"
    "  for (let y = 0; y < game.height; y++) {\n"
    "    lines += `M0 ${at(y)}H${at(game.width - 1)}`;\n"
    "    svg += label(-0.9, y, y + 1, '#5b4418');\n"
    "  }\n"
    "  svg += `<path d='${lines}' stroke='#6b5220' stroke-width='.6'/>`;\n"
    "  svg += stones(game.setup).concat(moves).map(disc).join('');\n"
    "  if (part('numbers').checked)\n"
    "    svg += moves.map((s, i) => label(s.x, s.y, i + 1, s.black ? '#fff' : '#000')).join('');\n"
    "  if (moves.length) svg += ring(moves[moves.length - 1], 9.3, '#e0301e');\n"
    "  if (mark) svg += ring({x: mark[0], y: mark[1]}, 7, '#0b57d0');\n"
    "  part('board').setAttribute('viewBox',\n"
    "    `-28 -28 ${at(game.width) + 24} ${at(game.height) + 24}`);\n"
    "  part('board').innerHTML = svg;\n"
    "}\n";

static const char CONTROL_SCRIPT[] =
    "let shown = 0, count = 0;\n"
    "function show(index, wanted) {\n"
    "  const game = games[index], all = stones(game.moves);\n"
    "  shown = index;\n"
    "  count = Math.max(0, Math.min(wanted, all.length));\n"
    "  const last = all[count - 1], note = (game.notes || [])[count - 1] || {};\n"
    "  drawBoard(game, all.slice(0, count), note.mark);\n"
    "  part('game').selectedIndex = index;\n"
    "  part('slider').max = all.length;\n"
    "  part('slider').value = count;\n"
    "  part('status').textContent = `Move ${count} of ${all.length}` +\n"
    "    (last ? `: ${last.black ? 'Black' : 'White'} ${letter(last.x)}${last.y + 1}` : '') +\n"
    "    (count === all.length && game.result ? `. ${game.result}` : '');\n"
    "  part('note').textContent = note.text || '';\n"
    "  for (const e of document.querySelectorAll('[data-game]'))\n"
    "    e.hidden = +e.dataset.game !== index + 1;\n"
    "  for (const e of document.querySelectorAll('a.current')) e.classList.remove('current');\n"
    "  for (const e of document.querySelectorAll(`a[href='#game-${index + 1}-${count}']`))\n"
    "    e.classList.add('current');\n"
    "}\n"
    "function follow(link) {\n"
    "  const found = /^#game-(\\d+)(?:-(\\d+))?$/.exec(link);\n"
    "  if (!found || !games[found[1] - 1]) return false;\n"
    "  show(found[1] - 1, found[2] ? +found[2] : Infinity);\n"
    "  part('board').scrollIntoView({block: 'nearest'});\n"
    "  return true;\n"
    "}\n"
    "const steps = {first: -Infinity, back: -1, forward: 1, last: Infinity};\n"
    "const keys = {Home: 'first', ArrowLeft: 'back', ArrowRight: 'forward', End: 'last'};\n"
    "addEventListener('DOMContentLoaded', () => {\n"
    "  document.getElementById('replay').hidden = !games.length;\n"
    "  if (!games.length) return;\n"
    "  for (const game of games) part('game').add(new Option(game.title));\n"
    "  for (const name in steps) part(name).onclick = () => show(shown, count + steps[name]);\n"
    "  part('game').onchange = e => show(e.target.selectedIndex, Infinity);\n"
    "  part('slider').oninput = e => show(shown, +e.target.value);\n"
    "  part('numbers').onchange = () => show(shown, count);\n"
    "  addEventListener('keydown', e => {\n"
    "    if (!keys[e.key] || e.altKey || e.ctrlKey || e.metaKey) return;\n"
    "    e.preventDefault();\n"
    "    part(keys[e.key]).click();\n"
    "  });\n"
    "  addEventListener('click', e => {\n"
    "    const link = e.target.closest('a');\n"
    "    if (link && follow(link.getAttribute('href'))) e.preventDefault();\n"
    "  });\n"
    "  addEventListener('hashchange', () => follow(location.hash));\n"
    "  if (!follow(location.hash)) show(0, Infinity);\n"
    "});\n";

void replay_begin(Buffer *out)
{
    buffer_add(out, WIDGET);
    buffer_add(out, "<script>\n(() => {\n'use strict';\nconst games = [\n");
}

typedef struct {
    char text[3 * MAX_POINTS + 1];
    int length;
} StoneList;

static void add_stone(StoneList *list, Colour colour, Point point)
{
    list->text[list->length++] = colour == BLACK ? 'B' : 'W';
    list->text[list->length++] = (char)('a' + point.x);
    list->text[list->length++] = (char)('a' + point.y);
}

static void write_stones(Json *json, const Game *game)
{
    StoneList setup = {0};
    for (Point point = {0, 0}; point.y < game->setup.height; point.y++) {
        for (point.x = 0; point.x < game->setup.width; point.x++) {
            const Stone stone = grid_at(&game->setup, point);
            if (stone == STONE_BLACK || stone == STONE_WHITE)
                add_stone(&setup, stone == STONE_BLACK ? BLACK : WHITE, point);
        }
    }
    json_text(json, "setup", setup.text);

    StoneList moves = {0};
    for (int i = 0; i < game->move_count; i++)
        add_stone(&moves, game->moves[i].colour, game->moves[i].point);
    json_text(json, "moves", moves.text);
}

static void write_result(Json *json, const Game *game)
{
    if (game->result == RESULT_NONE)
        return;
    Buffer text = {0};
    buffer_add(&text, game->result == RESULT_DRAW ? "Draw" : result_name(game->result));
    if (game->reason[0])
        buffer_printf(&text, " (%s)", game->reason);
    json_text(json, "result", buffer_text(&text));
    buffer_free(&text);
}

static void write_notes(Json *json, const ReplayNote *notes, int count)
{
    json_begin_list(json, "notes");
    for (int i = 0; i < count; i++) {
        json_begin_object(json, NULL);
        json_text(json, "text", notes[i].text);
        if (notes[i].has_mark) {
            json_begin_list(json, "mark");
            json_integer(json, NULL, notes[i].mark.x);
            json_integer(json, NULL, notes[i].mark.y);
            json_end_list(json);
        }
        json_end_object(json);
    }
    json_end_list(json);
}

void replay_add_game(Buffer *out, const Game *game, const char *title, const ReplayNote *notes)
{
    Json json = {.out = out};
    json_begin_object(&json, NULL);
    json_text(&json, "title", title);
    json_integer(&json, "width", game->setup.width);
    json_integer(&json, "height", game->setup.height);
    write_stones(&json, game);
    write_result(&json, game);
    if (notes)
        write_notes(&json, notes, game->move_count);
    json_end_object(&json);
    buffer_add_char(out, ',');
}

void replay_end(Buffer *out)
{
    buffer_add(out, "];\n");
    buffer_add(out, DRAWING_SCRIPT);
    buffer_add(out, CONTROL_SCRIPT);
    buffer_add(out, "})();\n</script>\n");
}
