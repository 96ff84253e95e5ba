"""Each part of the source includes only itself and the parts listed before it."""

import re

# A layer is a folder, or the files that lie directly in one.
LAYERS = [
    "engine/platform",
    "engine/rules",
    "engine/game",
    "engine/board",
    "engine",  # evaluator.h and score.h
    "engine/solver",
    "engine/search",
    "engine/player",
    "eval",
    "eval/weights",
    "eval/network",
    "eval/train",
    "protocol/formats",
    "protocol/terminal",
    "protocol/brain",
    "protocol/console",
    "tournaments/openings",
    "tournaments/trainer",
    "tournaments/arena",
]
TOP_FOLDERS = ["engine", "eval", "protocol", "tournaments"]


def layer_of(path):
    return "/".join(path.split("/")[:-1][:2])


def sources(root):
    for folder in TOP_FOLDERS:
        for path in sorted((root / folder).rglob("*.[ch]")):
            yield path.relative_to(root).as_posix(), path.read_text()


def test_includes_point_only_upwards(root):
    rank = {layer: index for index, layer in enumerate(LAYERS)}
    includes = [
        (name, header)
        for name, source in sources(root)
        for header in re.findall(r'^\s*#\s*include\s*"([^"]+)"', source, re.MULTILINE)
    ]
    assert includes
    assert {layer_of(path) for pair in includes for path in pair} <= set(LAYERS)
    assert [pair for pair in includes if rank[layer_of(pair[1])] > rank[layer_of(pair[0])]] == []


def test_the_engine_has_no_text_or_files(root):
    engine = ((name, source) for name, source in sources(root) if name.startswith("engine/"))
    game_code = ((name, source) for name, source in engine if layer_of(name) != "engine/platform")
    assert [name for name, source in game_code if "<stdio.h>" in source] == []
