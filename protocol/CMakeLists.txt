add_subdirectory(web)
sente_library(sente_formats protocol/formats sente_web sente_player sente_network)
sente_library(sente_brain protocol/brain sente_formats)
sente_library(sente_terminal protocol/terminal sente_formats)
sente_library(sente_console protocol/console sente_terminal)

add_executable(sente console/main.c)
target_link_libraries(sente PRIVATE sente_console)

add_executable(pbrain-sente brain/main.c)
target_link_libraries(pbrain-sente PRIVATE sente_brain)
