add_executable(mock-brain system/mock_brain.c)
target_link_libraries(mock-brain PRIVATE sente_formats)

add_executable(fill-store EXCLUDE_FROM_ALL measure/fill_store.c)
target_link_libraries(fill-store PRIVATE sente_formats)

# There is no cmocka for another system here, so a cross-build gets only the system tests.
if(CMAKE_CROSSCOMPILING)
  return()
endif()

find_library(CMOCKA_LIBRARY cmocka REQUIRED)
find_path(CMOCKA_INCLUDE_DIR cmocka.h REQUIRED)
include_directories(SYSTEM ${CMOCKA_INCLUDE_DIR})

sente_library(sente_test_support tests/unit/support
              sente_arena sente_brain ${CMOCKA_LIBRARY})

file(GLOB unit_tests CONFIGURE_DEPENDS unit/test_*.c)
foreach(source ${unit_tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(${name} PRIVATE sente_test_support)
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
target_link_libraries(test_library PRIVATE sente_api)
