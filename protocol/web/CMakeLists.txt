file(GLOB parts CONFIGURE_DEPENDS *.html *.css *.js)
set(page ${CMAKE_CURRENT_BINARY_DIR}/report.html)
add_custom_command(OUTPUT ${page} DEPENDS ${parts} inline.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DPAGE=${CMAKE_CURRENT_SOURCE_DIR}/report.html -DOUTPUT=${page}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/inline.cmake)

add_library(sente_web STATIC ${page})
sente_embed(sente_web REPORT_PAGE ${page})
