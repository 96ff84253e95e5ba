sente_library(sente_arena_system tournaments/arena/system sente_formats)
sente_library(sente_arena_statistics tournaments/arena/statistics m)
sente_library(sente_arena_game tournaments/arena/game sente_arena_system)
sente_library(sente_arena_record tournaments/arena/record sente_arena_game sente_arena_statistics)
sente_library(sente_arena_report tournaments/arena/report sente_arena_record sente_terminal)
sente_library(sente_arena_match tournaments/arena/match sente_arena_report)
sente_library(sente_arena tournaments/arena sente_arena_match sente_train)

add_executable(sente-arena arena/main.c)
target_link_libraries(sente-arena PRIVATE sente_arena)

add_subdirectory(trainer)
