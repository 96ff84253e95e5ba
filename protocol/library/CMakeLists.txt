file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(sente_api OBJECT ${sources})
set_target_properties(sente_api PROPERTIES C_VISIBILITY_PRESET default)
target_link_libraries(sente_api PUBLIC sente_formats)

# The page links the objects itself, and an instrumented library is of no use to other programs.
if(WASI OR SENTE_SANITIZE OR SENTE_FUZZ)
  return()
endif()

add_library(sente_shared SHARED)
target_link_libraries(sente_shared PRIVATE sente_api)
set_target_properties(sente_shared PROPERTIES OUTPUT_NAME sente EXPORT_NAME shared
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} SOVERSION ${PROJECT_VERSION_MAJOR})
if(APPLE)
  target_link_options(sente_shared PRIVATE LINKER:-exported_symbol,_sente_*)
else()
  target_link_options(sente_shared PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
set(libraries sente_shared)

# Puts the static libraries that a target links into `parts`, each before those that it needs.
function(list_parts target)
  get_target_property(needed ${target} INTERFACE_LINK_LIBRARIES)
  foreach(part IN LISTS needed)
    if(part MATCHES "^sente_" AND NOT part IN_LIST parts)
      list_parts(${part})
      get_target_property(type ${part} TYPE)
      if(type STREQUAL STATIC_LIBRARY)
        list(PREPEND parts ${part})
      endif()
    endif()
  endforeach()
  set(parts ${parts} PARENT_SCOPE)
endfunction()

# The static library is one object, joined beforehand, so that all other names can be made local.
# Windows' object files do not allow that.
if(NOT WIN32)
  set(parts "")
  list_parts(sente_api)
  list(TRANSFORM parts REPLACE .+ "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
  if(APPLE)
    set(hide -Wl,-exported_symbol,_sente_*)
  else()
    set(hide COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=sente_* joined.o)
  endif()
  add_custom_command(OUTPUT joined.o DEPENDS $<TARGET_OBJECTS:sente_api> sente_api ${parts}
    COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -o joined.o $<TARGET_OBJECTS:sente_api> ${archives}
            ${hide}
    COMMAND_EXPAND_LISTS VERBATIM)
  add_library(sente_static STATIC joined.o)
  set(system_libraries -pthread -lm)
  if(APPLE)
    list(APPEND system_libraries -liconv)
  endif()
  target_link_libraries(sente_static INTERFACE ${system_libraries})
  set_target_properties(sente_static PROPERTIES OUTPUT_NAME sente EXPORT_NAME static
    LINKER_LANGUAGE C ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  list(APPEND libraries sente_static)
endif()

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Sente)
install(TARGETS ${libraries} EXPORT Sente RUNTIME DESTINATION .
        ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR} LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES sente.h TYPE INCLUDE)
install(EXPORT Sente NAMESPACE Sente:: FILE SenteConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(SenteConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/SenteConfigVersion.cmake DESTINATION ${package_folder})

# Its paths are relative, so that an installed tree can be moved.
file(RELATIVE_PATH to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN system_libraries " " private_libraries)
configure_file(sente.pc.in sente.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/sente.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
