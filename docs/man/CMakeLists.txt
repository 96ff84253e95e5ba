# A page's commands and options come from its program's --help, so that the two cannot differ.
foreach(program pbrain-sente sente sente-arena sente-train)
  set(page ${CMAKE_CURRENT_BINARY_DIR}/${program}.1)
  install(CODE "
    include([[${CMAKE_CURRENT_SOURCE_DIR}/write_page.cmake]])
    write_page([[${CMAKE_CURRENT_SOURCE_DIR}/${program}.1.in]] [[${page}]] ${PROJECT_VERSION}
               [[$<TARGET_FILE:${program}>]] ${CMAKE_CROSSCOMPILING})")
  install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endforeach()
