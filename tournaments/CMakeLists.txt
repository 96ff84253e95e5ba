sente_library(sente_trainer tournaments/trainer sente_train sente_console)
sente_library(sente_arena_statistics tournaments/arena/statistics m)
sente_library(sente_arena_game tournaments/arena/game sente_process sente_terminal)
sente_library(sente_arena_record tournaments/arena/record sente_arena_game sente_arena_statistics)
sente_library(sente_arena_report tournaments/arena/report sente_arena_record sente_terminal)
sente_library(sente_arena_match tournaments/arena/match sente_arena_report)
sente_library(sente_arena_check tournaments/arena/check sente_arena_game)
sente_library(sente_arena tournaments/arena sente_arena_match sente_arena_check sente_trainer)

add_executable(sente-arena arena/main.c)
target_link_libraries(sente-arena PRIVATE sente_arena)

add_executable(sente-train trainer/main.c)
target_link_libraries(sente-train PRIVATE sente_trainer)
