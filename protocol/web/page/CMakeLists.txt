file(READ ${PROJECT_SOURCE_DIR}/protocol/library/sente.h header)
string(REGEX MATCHALL "sente_[a-z_]+\\(" exports "${header}")
list(TRANSFORM exports REPLACE "(.*)\\(" "LINKER:--export=\\1")

add_executable(sente_wasm host.c)
target_link_libraries(sente_wasm PRIVATE sente_api)
target_link_options(sente_wasm PRIVATE -mexec-model=reactor -s ${exports}
  LINKER:--export=malloc,--export=free,--export=host_watch,--import-undefined)
set_target_properties(sente_wasm PROPERTIES OUTPUT_NAME libsente SUFFIX .wasm)

file(GLOB_RECURSE parts CONFIGURE_DEPENDS ../*.html ../*.css ../*.js)
set(page ${PROJECT_BINARY_DIR}/sente.html)
add_custom_command(OUTPUT ${page} DEPENDS sente_wasm ${parts} ../inline.cmake
  COMMAND gzip -9n < $<TARGET_FILE:sente_wasm> > libsente.gz
  COMMAND base64 < libsente.gz > libsente.base64
  COMMAND ${CMAKE_COMMAND} -DPAGE=${CMAKE_CURRENT_SOURCE_DIR}/sente.html -DOUTPUT=${page}
          -DDATA=libsente.base64 -P ${CMAKE_CURRENT_SOURCE_DIR}/../inline.cmake
  VERBATIM)
add_custom_target(page DEPENDS ${page})
