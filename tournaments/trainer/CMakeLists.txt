sente_library(sente_trainer tournaments/trainer sente_arena sente_console)
add_executable(sente-train main.c)
target_link_libraries(sente-train PRIVATE sente_trainer)
