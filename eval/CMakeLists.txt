sente_library(sente_shapes eval sente_board)
sente_library(sente_network eval/network sente_shapes)
sente_library(sente_train eval/train sente_network sente_search)

foreach(rule freestyle standard renju caro)
  string(TOUPPER ${rule}_WEIGHTS name)
  sente_embed(sente_network ${name} weights/${rule}.net)
endforeach()

# These let loops of floats be vectorised. Play is all integers and does not depend on them.
target_compile_options(sente_train PRIVATE -ffp-contract=fast -fno-math-errno -fno-trapping-math)
