"""Yixin-Board's commands, in the order and the form in which it sends them."""

import re

import pytest
from brain_client import QUIET_OPENING, block, game_block, parse_cells, text
from console_client import run_json
from plain_rules import Board, cells
from referee import exchange

DOUBLE_THREE = cells("f8a1g8a3h6a5h7a7")  # Black may not play h8.
OPEN_THREE = cells("g8a1h8o1i8")  # White must stop it on f8 or j8.
QUIET = cells(QUIET_OPENING)
RANK = re.compile(r"MESSAGE rank (\d+) score (\S+) line (\w+).*")


def set_up(brain, moves):
    """What the GUI sends before each command that works on a position."""
    lines = game_block(moves, "yxboard")
    assert brain.ask("INFO time_left 100000000", "start 15 15", *lines[:-1], "done") == "OK"
    brain.messages.clear()


def from_label(label):
    """The GUI shows row,column as the column's letter and a number that counts from below."""
    ((column, number),) = cells(label)
    return 14 - number, column


def ranking(brain):
    """The scores of the reported moves, best first, by cell."""
    ranks = list(filter(None, map(RANK.fullmatch, brain.messages)))
    assert [int(rank[1]) for rank in ranks] == list(range(1, len(ranks) + 1))
    return {from_label(rank[3]): rank[2] for rank in ranks}


def said(brain, start):
    """The rest of each message that starts so."""
    prefix = f"MESSAGE {start} "
    return [line.removeprefix(prefix) for line in brain.messages if line.startswith(prefix)]


def marked(brain, kind):
    return [parse_cells(cell)[0] for cell in said(brain, f"REALTIME {kind}")]


def swap2_step(brain, step, moves):
    """The step's answer, which is all in messages."""
    set_up(brain, moves)
    assert brain.ask(f"yxswap2step{step}", "about").startswith("name=")
    return said(brain, "SWAP2")


def swap2_stones(answer, first):
    words = [line.split(" ") for line in answer]
    assert [name for name, _, _ in words] == [f"MOVE{first + i}" for i in range(len(words))]
    return [(int(row), int(column)) for _, row, column in words]


@pytest.fixture
def yixin(launch_brain):
    brain = launch_brain("\n")
    brain.send("info show_detail 1", "yxshowinfo", "START 15 15")
    brain.info(timeout_turn=2000000, timeout_match=100000000, max_node=500, max_depth=225)
    brain.info(time_increment=0, caution_factor=1, thread_num=1, hash_size=0, pondering=0)
    brain.info(vcthread=0, rule=2)
    assert brain.reply() == "OK"
    assert any(line.startswith("MESSAGE INFO MAX_THREAD_NUM ") for line in brain.messages)
    return brain


def test_yixin_board(yixin):
    assert yixin.ask("INFO time_left 100000000", "yxhashclear", "start 15 15") == "OK"
    board = Board("renju", moves=[yixin.move("board", "done")])
    exchange(yixin, board, 2, turn="turn")
    yixin.send("yxstop", "yxquerydatabaseall", "7,7", "done", "yxsetdatabase", "C:\\my games.db")
    yixin.assert_nothing_said()


def test_yixin_board_rule_2_is_renju(yixin):
    lines = game_block(DOUBLE_THREE, "yxboard")
    assert yixin.ask(*lines, "yxshowforbid") == "FORBID 0707."
    assert yixin.ask("INFO rule 1", "yxshowforbid") == "FORBID ."


def test_rule_2_is_not_renju_elsewhere(brain):
    brain.start()
    lines = game_block(DOUBLE_THREE, "YXBOARD")
    assert brain.ask("INFO rule 2", *lines, "YXSHOWFORBID") == "FORBID ."
    assert brain.ask("INFO rule 6", "YXSHOWFORBID") == "FORBID 0707."


def test_turn_after_yxboard_is_the_movers_stone(yixin):
    yixin.send(*game_block(cells("d8c8e8a1f8a3g8"), "yxboard"))
    assert yixin.move("turn 0,10") == (7, 7)
    assert yixin.report["score"] == "+M1"


def test_yixin_board_gives_rows_first(yixin):
    assert yixin.ask("start 20 6") == "OK"
    lines = block(own=[(1, y) for y in range(16, 20)], other=[(4, y) for y in range(0, 8, 2)])
    assert yixin.move(*lines) == (1, 15)
    assert yixin.report["line"] == "p5"


def test_a_session_of_analysis(yixin):
    set_up(yixin, QUIET)
    assert yixin.ask("yxshowforbid") == "FORBID ."
    best = yixin.move("yxnbest 4")
    scores = ranking(yixin)
    assert len(scores) == 4
    assert next(iter(scores)) == best
    assert all(map(Board(moves=QUIET).is_empty, scores))

    yixin.send("yxblock", *map(text, scores), text(best), "done")
    set_up(yixin, QUIET)
    yixin.move("yxnbest 4")
    assert not ranking(yixin).keys() & scores.keys()

    yixin.send("yxblockreset", "INFO max_node -1")
    set_up(yixin, QUIET)
    yixin.send("yxnbest 2")
    yixin.assert_thinking()
    Board(moves=QUIET).play(yixin.move("yxstop"))
    yixin.send("yxstop")
    yixin.assert_nothing_said()


def test_blocks_last_until_they_are_undone(yixin):
    def winning_move(*lines):
        assert yixin.ask(*lines, "start 15 15") == "OK"
        move = yixin.move(*game_block(cells("e8a1f8a3g8a5h8a7"), "board"))
        return move if yixin.report["score"] == "+M1" else None

    assert winning_move("yxblock", "3,7", "done") == (8, 7)
    assert winning_move("yxblock", "8,7", "done") is None
    assert winning_move("yxblockundo", "3,7", "done") == (3, 7)
    assert winning_move("yxblockreset", "yxblock", "3,7", "done") == (8, 7)


def test_a_block_keeps_the_position(yixin):
    set_up(yixin, cells("e8a1f8a3g8a5h8a7"))
    assert yixin.move("yxblock", "3,7", "done", "yxnbest 1") == (8, 7)


def test_without_the_winning_moves_it_still_searches(yixin):
    moves = cells("h8h7i9k7i8f9g7f6i10i11g10f10h10f8f7k11h9f11f12g11h11h12e9k6")
    excluded = cells("j10g8i7")
    yixin.info(rule=0, max_node=5000)
    set_up(yixin, moves)
    move = yixin.move("yxblock", *map(text, excluded), "done", "yxnbest 1")
    assert move not in excluded
    assert int(yixin.report["depth"]) >= 1
    assert min(max(abs(move[0] - x), abs(move[1] - y)) for x, y in moves) <= 2


def test_search_defend_marks_every_losing_move(yixin):
    yixin.info(max_node=-1, max_depth=2)
    set_up(yixin, OPEN_THREE)
    move = yixin.move("yxsearchdefend")
    scores = ranking(yixin)
    assert sorted(scores) == Board(moves=OPEN_THREE).empty_cells()
    defences = {cell for cell, score in scores.items() if not score.startswith("-M")}
    assert move in defences == set(cells("f8j8"))
    assert sorted(marked(yixin, "LOSE")) == sorted(scores.keys() - defences)


def test_every_mate_fits_the_board(brain):
    """Black, to move on a 6x6 board with 12 empty cells, cannot stop both ends of a four."""
    white, black = cells("b1c1d1e1"), cells("a2c2f3b4")
    dead = [(x, y) for x in range(6) for y in range(3, 6) if (x, y) not in black][:16]
    brain.start(size=6, max_node=5000)
    brain.move(*block(black, white, dead, "YXBOARD"), "YXSEARCHDEFEND")
    assert list(ranking(brain).values()) == ["-M2"] * 12


def test_the_board_is_marked_while_it_thinks(yixin):
    yixin.info(max_node=-1)
    set_up(yixin, QUIET)
    yixin.send("yxnbest 1")
    for _ in range(200):
        yixin.assert_thinking()
        if marked(yixin, "POS") and marked(yixin, "DONE") and marked(yixin, "BEST"):
            break
    yixin.move("yxstop")
    for kind in ("POS", "DONE", "BEST"):
        assert marked(yixin, kind)
        assert all(map(Board(moves=QUIET).is_empty, marked(yixin, kind)))


def test_the_fork_gets_a_label_for_each_move(yixin):
    yixin.info(show_detail=3, max_node=-1, max_depth=3)
    set_up(yixin, QUIET)
    lines = [yixin.ask("yxnbest 2")]
    while lines[-1].startswith("INFO "):
        lines.append(yixin.reply())
    label = (
        r"INFO PV (\d)\nINFO NUMPV 2\nINFO DEPTH (\d)\nINFO EVAL -?\d+\nINFO WINRATE [01]\.\d+\n"
        r"INFO BESTLINE (\d+,\d+)(?: \d+,\d+)*\nINFO PV DONE\n"
    )
    labels = re.findall(label, "\n".join(lines))
    assert len(lines) == 7 * len(labels) + 1
    assert [found[:2] for found in labels] == [(i, depth) for depth in "123" for i in "01"]
    assert labels[-2][2] == lines[-1] == said(yixin, "REALTIME BEST")[-1]
    assert said(yixin, "REALTIME VAL")[-1] == yixin.report["score"]
    assert said(yixin, "REALTIME PV")[-1] == yixin.report["line"]


def test_no_display_under_piskvork(brain):
    brain.start(show_detail=3, max_node=2000)
    brain.move(*game_block(OPEN_THREE))
    assert brain.messages == [brain.report[0]]


def test_swap2_steps(yixin):
    yixin.info(rule=1, max_node=3000, seed=1)
    proposal = swap2_stones(swap2_step(yixin, 1, []), first=1)
    assert len(Board(moves=proposal).moves) == 3
    assert swap2_step(yixin, 2, cells("h8a1h9")) == ["SWAP1 YES"]
    assert swap2_step(yixin, 2, cells("a1h8o15")) == ["SWAP1 NO"]
    assert swap2_step(yixin, 3, cells("h8a1h9o1i8")) == ["SWAP2 YES"]
    assert swap2_step(yixin, 3, cells("a1h8o15h9a15")) == ["SWAP2 NO"]


def test_swap2_adds_two_stones_to_some_of_its_own_proposals(yixin):
    yixin.info(rule=1, max_node=3000, seed=1)
    for _ in range(30):
        proposal = swap2_stones(swap2_step(yixin, 1, []), first=1)
        answer = swap2_step(yixin, 2, proposal)
        if len(answer) > 1:
            break
    board = Board(moves=proposal + swap2_stones(answer, first=4))
    assert len(board.moves) == 5


def test_balancing_stones(yixin):
    yixin.info(rule=1, max_node=10000)
    set_up(yixin, OPEN_THREE)
    assert yixin.move("yxbalanceone 0") in cells("f8j8")
    for goal in (-150, 150):
        set_up(yixin, QUIET[:2])
        board = Board(moves=QUIET[:2] + parse_cells(yixin.ask(f"yxbalancetwo {goal}")))
        assert len(board.moves) == 4
        assert int(yixin.report["score"]) * goal > 0


@pytest.mark.parametrize("path", ["end game.db", "start 5", "board", ""])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_path_is_never_a_command(yixin, path, line_end):
    yixin.line_end = line_end
    yixin.send("yxsetdatabase", path)
    yixin.assert_nothing_said()
    assert yixin.ask("yxhashdump", path, "about").startswith("name=")
    assert "does not save" in yixin.messages[-1]


def test_no_database_command_takes_its_path_for_a_command(yixin):
    for name in ["dbtopos", "dbtotxt", "dbtotxtall", "txttodb", "libtodb", "dbmerge", "dbsplit"]:
        yixin.send(f"yx{name}", "end games.db", f"yx{name}", 'yxedittextdatabase "')
        yixin.assert_nothing_said()


@pytest.mark.parametrize(
    "comment",
    [
        "",
        "main line\nend of theory\nok",
        "first\r\nbegin with h8\r\n",
        'he said \\"\nrestart\n\\"7,7\ndone\nend',
        "a folder\nboard\nC:\\\\",
        "x" * 20_000 + "\nyxhashload\nend\n",
    ],
    ids=lambda comment: repr(comment[:10]),
)
@pytest.mark.parametrize("stones", ["", "7,7\n7,8\n"], ids=["no stones", "stones"])
def test_a_comment_is_never_a_command(yixin, comment, stones):
    yixin.send(f'yxedittextdatabase "{comment}"{stones}done')
    yixin.assert_nothing_said()


def test_a_comment_does_not_stop_the_search(yixin):
    yixin.info(max_node=-1, hash_size=1024)
    yixin.send(*game_block(QUIET), 'yxedittextdatabase "press\nyxstop\nnow"done')
    yixin.assert_thinking()
    yixin.move("yxstop")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["yxnbest"], "number of moves"),
        (["yxnbest 0"], "number of moves"),
        (["yxbalanceone even"], "malformed score"),
        (["yxswap2step2"], "3 alternating stones"),
        (["yxswap2step3"], "5 alternating stones"),
        (["yxblock", "15,0", "done"], "off the 15x15 board"),
    ],
)
def test_bad_requests(yixin, lines, cause):
    assert re.fullmatch(f"ERROR .*{cause}.*", yixin.ask(*lines))


def test_the_database_is_shown_only_when_it_is_switched_on(yixin, program, tmp_path):
    path = tmp_path / "my study.db"
    flags = ("--db", path, "--rule", "freestyle", "--nodes", 500, "--top", 3)
    [answer] = run_json(program("sente"), "analyze", *flags, "g8a1h8o1i8b3")
    query = ["yxquerydatabaseallt", *(text(cell[::-1]) for cell in cells("g8a1h8o1i8b3")), "done"]
    assert yixin.ask("INFO rule 0", "start 15 15", "yxsetdatabase", str(path)) == "OK"
    yixin.messages.clear()
    yixin.ask(*query, "about")
    assert yixin.messages == []
    yixin.ask("info usedatabase 1", *query, "about")
    first, *shown, last = (line.split()[2:] for line in yixin.messages)
    assert (first, last) == (["REFRESH"], ["DONE"])
    tags = {(int(c), int(r)): int(tag).to_bytes(4, "big") for r, c, tag, *_ in shown}
    assert set(tags) == set(cells("".join(move["move"] for move in answer["moves"])))
    assert tags[cells("f8")[0]] == b"\0\0W3"
