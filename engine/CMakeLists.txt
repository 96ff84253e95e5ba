find_package(Threads REQUIRED)

sente_library(sente_platform engine/platform Threads::Threads m)
# Apart, since only the arena starts programs and WebAssembly cannot.
sente_library(sente_process engine/platform/process sente_platform)
sente_library(sente_rules engine/rules sente_platform)
sente_library(sente_game engine/game sente_rules)
sente_library(sente_board engine/board sente_game)
sente_library(sente_solver engine/solver sente_board)
sente_library(sente_search engine/search sente_solver)
sente_library(sente_player engine/player sente_search)
