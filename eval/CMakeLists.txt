sente_library(sente_shapes eval sente_board)
sente_library(sente_network eval/network sente_shapes)
sente_library(sente_train eval/train sente_network sente_search)
