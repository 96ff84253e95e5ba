file(GLOB fuzzers CONFIGURE_DEPENDS fuzz_*.c)
foreach(source ${fuzzers})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(${name} PRIVATE sente_arena sente_console sente_brain)
endforeach()

# These libraries read no text, and tracing their comparisons would take most of the time.
foreach(library sente_rules sente_game sente_board sente_solver sente_search sente_pvs sente_mcts sente_shapes sente_network
                sente_train)
  target_compile_options(${library} PRIVATE -fno-sanitize-coverage=trace-cmp)
endforeach()

target_link_options(fuzz_console PRIVATE
  LINKER:--wrap=path_open,--wrap=file_kind,--wrap=system_can_replace,--wrap=player_think
  LINKER:--wrap=streams_read_input
  LINKER:--wrap=thread_start,--wrap=interrupt_defer,--wrap=interrupt_defer_and_wake)
target_link_options(fuzz_weights PRIVATE LINKER:--wrap=model_bake)
