"""Opening rules in `sente play`, `analyze` and `review`, and in files."""

import re

import pytest
from console_client import PEOPLE, run, run_json
from plain_rules import cells
from random_opener import shape

TEN = "g9 g8 g7 g10 f9 f8 f7 f10 e9 e8"
WALKS = {
    "swap1": "c3, swap",
    "pro": "h8, h9, k8",
    "rif": "h8, h9, i9, swap, i8, g9, g8, g8",
    "yamaguchi": "h8, h9, i9, 2, stay, i8, g9, g8, g9",
    "soosyrv": "h8, h9, i9, black, i8, 2, white, g9, g8, g8",
    "taraguchi": "h8, swap, h9, stay, i9, swap, i8, swap, g9, swap",
    "Taraguchi-10": f"h8, stay, h9, swap, i9, stay, i8, offer, {TEN[:5]}, {TEN[6:]}, f7",
}


@pytest.fixture
def sente(program, tmp_path):
    def call(*arguments, lines=(), **options):
        typed = "".join(line + "\n" for line in lines)
        return run(program("sente"), *arguments, typed=typed, cwd=tmp_path, **options).stdout

    return call


def prompts(screen):
    return re.findall(r"^(.*)> ", screen, re.M)


def test_each_step_of_soosyrv_is_prompted(sente):
    screen = sente("play", *PEOPLE, "--opening", "soosyrv", lines=WALKS["soosyrv"].split(", "))
    assert prompts(screen) == [
        "Player 1, place stone 1 of 3 (Black) on the centre",
        "Player 1, place stone 2 of 3 (White) within the central 3x3",
        "Player 1, place stone 3 of 3 (Black) within the central 5x5",
        "Player 2, choose black (swap) or white (stay)",
        "Player 1, place stone 4 (White)",
        "Player 1, declare how many fifth moves Black must offer, from 1 to 8",
        "Player 2, choose black (stay) or white (swap); Black will offer 2 fifth moves",
        "Player 1, offer fifth move 1 of 2 (Black)",
        "Player 1, offer fifth move 2 of 2 (Black)",
        "Player 2, keep one of Black's fifth moves (g9 g8)",
        "Player 2, move 6 as White",
    ]
    assert "Game: renju 15x15" in screen
    assert screen.count("Opening: D4 Kagetsu.") == 1
    assert re.search(r"^ 8 [ .]+\+  \+  X  \+  \+  \.", screen, re.M)
    assert re.search(r"^ 9 [ .]+5\? O  X ", screen, re.M)


@pytest.mark.parametrize("rule", WALKS)
def test_every_step_can_be_hinted_saved_and_resumed(sente, rule):
    walk = WALKS[rule].split(", ")
    saving = [line for i, step in enumerate(walk) for line in ("hint", f"save {i}.sgf", step)]
    before = sente("play", *PEOPLE, "--opening", rule, "--nodes", 300, lines=saving)
    assert "Sorry" not in before
    assert before.count("Hint: ") == len(walk)
    loads = [f"load {i}.sgf" for i in range(len(walk))]
    steps = [prompt.split(", ", 1)[1] for prompt in prompts(before)[:-1:3]]
    after = sente("play", *PEOPLE, lines=loads)
    assert [prompt.split(", ", 1)[1] for prompt in prompts(after)[1:]] == steps


@pytest.mark.parametrize("choice", ["swap", "stay"])
def test_a_resumed_game_keeps_the_persons_seat(sente, choice):
    engine = ("--nodes", 300, "--seed", 1)
    lines = [choice, "save a.sgf"]
    before = sente("play", *engine, "--opening", "rif", "--black", "engine", lines=lines)
    after = sente("play", *engine, "a.sgf", lines=["undo"])
    assert prompts(after) == [prompts(before)[-1], prompts(before)[0]]


def test_an_opening_can_be_practised_from_its_stones(sente):
    screen = sente("play", *PEOPLE, "--opening", "rif", "h8h9i9", lines=["swap", "i8", "new"])
    assert prompts(screen)[0].startswith("Player 2, choose black (swap) or white (stay)")
    assert prompts(screen)[-1] == prompts(screen)[0]


def test_a_bad_step_is_explained_and_changes_nothing(sente):
    lines = ["a1", "h8 h10", "h8 h9 i9 i8", "h8 h9 i9", "a1", "pass", "offer", "stay", "i8", "a1"]
    lines += ["9", "2", "stay", "g9 j8", "g9 g9", "g9 g8", "a1"]
    screen = sente("play", *PEOPLE, "--opening", "soosyrv", lines=lines)
    assert re.findall(r"Sorry: (.*)\.", screen) == [
        "stone 1 must be on the centre, and a1 is not",
        "stone 2 must be within the central 3x3, and h10 is not",
        "your turn ends before i8",
        "choose first",
        "a player may pass only in renju, after the opening and the third move",
        "that is a choice only after stone 4 of Taraguchi-10",
        "declare a number first",
        "give a number from 1 to 8",
        "j8 is symmetric to the offer g9",
        "g9 has been offered already",
        "a1 is not among the offers",
    ]


def test_two_passes_draw_also_in_the_saved_game(sente):
    lines = ["h8", "h9", "h10", "pass", "a1", "pass", "pass", "save a.sgf"]
    assert "Draw: both players passed" in sente("play", *PEOPLE, "--rule", "renju", lines=lines)
    screen = sente("play", *PEOPLE, "a.sgf", lines=["undo"])
    assert "Draw: both players passed" in screen
    assert prompts(screen)[-1] == "Player 1, move 5 as Black"


@pytest.mark.parametrize(
    ("flags", "rule"), [("--opening pro", "standard"), ("--opening pro --rule renju", "renju")]
)
def test_an_opening_brings_its_rule(program, flags, rule):
    engines = ("--black", "engine", "--white", "engine", "--nodes", 100)
    [game] = run_json(program("sente"), "play", *engines, *flags.split())
    assert (game["rule"], game["opening"], game["moves"][0]) == (rule, "pro", "h8")


def rif(rule, swap, offers, moves):
    return (
        f'<database><rules><rule id="1" name="{rule}"/></rules><games>'
        f'<game rule="1" swap="{swap}" alt="{offers}"><move>{moves}</move></game>'
        "</games></database>"
    )


@pytest.mark.parametrize("name", ["a.rif", "converted.sgf"])
def test_the_swaps_and_offers_of_a_rif_game_are_read(sente, tmp_path, name):
    (tmp_path / "a.rif").write_text(rif("Soosyrv-8", "R-", "g9,j10", "h8 h9 i9 i8 g8"))
    sente("convert", "a.rif", "converted.sgf")
    screen = sente("play", *PEOPLE, name, lines=["save b.sgf", "undo"])
    assert prompts(screen)[-1].endswith("keep one of Black's fifth moves (g9 j10 g8)")
    assert "OR[Soosyrv-8]SW[R-]FN[3]FA[gi][jj][gh]" in (tmp_path / "b.sgf").read_text()
    assert (tmp_path / "converted.sgf").read_text().count("OR[") == 1


def test_a_game_that_breaks_its_stated_rule_is_still_read(sente, tmp_path):
    (tmp_path / "a.rif").write_text(rif("RIF", "R", "", "a1 h9 i9"))
    assert prompts(sente("play", *PEOPLE, "a.rif")) == ["Player 2, move 4 as White"]


def test_going_back_into_the_opening_stays_under_its_rule(sente, tmp_path):
    (tmp_path / "a.rif").write_text(rif("Soosyrv-8", "R-", "g9,j10", "h8 h9 i9 i8 g8 a1"))

    def asked(*flags):
        return prompts(sente("play", *PEOPLE, "a.rif", "--after", 3, *flags))[0]

    assert asked().endswith("choose black (swap) or white (stay)")
    assert "declare how many" in asked("--then", "j10")


def test_distinct_moves_go_by_the_symmetry_of_offers(program):
    def top(*flags):
        arguments = ("--rule", "renju", "--top", 8, "--nodes", 5000, "h8h9i9i8", *flags)
        moves = [
            move["move"] for move in run_json(program("sente"), "analyze", *arguments)[0]["moves"]
        ]
        assert len(moves) == 8
        return {shape(cells("h8h9i9i8" + move)) for move in moves}

    assert len(top()) < len(top("--distinct")) == 8


@pytest.mark.parametrize(
    ("arguments", "action", "count"),
    [
        ("rif h8h9i9", "black", 0),
        ("soosyrv h8i9i7", "black", 0),
        ("taraguchi h8h9i9e5", "declare", 10),
        ("rif h8h9i9i8", "offer", 2),
        ("yamaguchi h8h9i9i8 --offers 5", "offer", 5),
        ("soosyrv h8h9i9i8", "declare", 0),
        ("soosyrv h8h9i9e5 --offers 3", "black", 3),
        ("soosyrv h8h9i9i8 --offers j10,a1", "keep", 2),
    ],
)
def test_analyze_advises_on_the_step_at_hand(program, arguments, action, count):
    [advice] = run_json(
        program("sente"), "analyze", "--nodes", 5000, "--opening", *arguments.split()
    )
    assert (advice["action"], len(advice["cells"])) == (action, count)
    if action == "black":
        assert advice["black_win_rate"] > 0.6
    if action == "keep":
        assert advice["cells"][0] == "a1"


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("--opening rif h8a1", 1, "no opening of RIF"),
        ("--opening yamaguchi h8h9i9i8", 1, "needs the number of offers"),
        ("--opening rif h8h9i9i8 --offers g9,h10", 1, "no two symmetric"),
        ("--opening rif h8h9i9i8 --offers 3", 2, "RIF has 2 offers"),
        ("--opening swap2 h8 --offers 3", 2, "--offers needs"),
    ],
)
def test_advice_is_refused_with_its_cause(program, arguments, status, cause):
    assert cause in run(program("sente"), "analyze", *arguments.split(), status=status).stderr


@pytest.mark.parametrize("source", ["a.rif", "--opening taraguchi h8h9i9e5d4a1"])
def test_review_blames_no_stone_of_the_opening(program, tmp_path, source):
    (tmp_path / "a.rif").write_text(rif("Taraguchi-10", "R--R-", "", "h8 h9 i9 e5 d4 a1"))
    moves = run_json(program("sente"), "review", "--nodes", 300, *source.split(), cwd=tmp_path)
    assert [move["verdict"] == "opening" for move in moves] == [True] * 5 + [False]


def test_ten_offers_are_inferred_from_a_far_fifth_stone(sente):
    review = sente("review", "--nodes", 100, "--opening", "taraguchi", "h8h9i9j10m13f10g8")
    assert review.count("opening") == 5


@pytest.mark.parametrize(
    ("rule", "offers", "status", "cause"),
    [("rif", "g9,g8,g7", 1, "2 offers here, not 3"), ("soosyrv", 9, 2, "has 1 to 8 offers")],
)
def test_too_many_offers_are_refused(program, rule, offers, status, cause):
    flags = ("--opening", rule, "--offers", offers)
    assert cause in run(program("sente"), "analyze", *flags, "h8h9i9j10", status=status).stderr


@pytest.mark.parametrize(("rule", "label"), [("soosyrv", " in free play: "), ("rif", ": ")])
def test_a_win_rate_that_ignores_the_rule_says_so(sente, rule, label):
    advice = sente("analyze", "--nodes", 5000, "--opening", rule, "h8h9i9")
    assert f"Black's win rate{label}" in advice


def test_the_list_of_moves_keeps_a_last_pass(sente):
    screen = sente("play", *PEOPLE, "--rule", "renju", "h8h9i9", lines=["pass", "moves"])
    assert "h8 h9 i9 pass\n" in screen
