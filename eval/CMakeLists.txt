sente_library(sente_shapes eval sente_board)
sente_library(sente_network eval/network sente_shapes)
sente_library(sente_train eval/train sente_network sente_search)

file(GLOB weights CONFIGURE_DEPENDS weights/*.net)
set_source_files_properties(network/built_in.c PROPERTIES
  OBJECT_DEPENDS "${weights}"
  COMPILE_DEFINITIONS WEIGHTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/weights")

# These let loops of floats be vectorised. Play is all integers and does not depend on them.
target_compile_options(sente_train PRIVATE -ffp-contract=fast -fno-math-errno -fno-trapping-math)
