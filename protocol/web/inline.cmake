# Usage: cmake -DPAGE=report.html -DOUTPUT=FILE -P inline.cmake
# Makes one file of a page, its style sheets and its modules, since a browser loads no module from
# file://. The modules then share one scope, so their top-level names must differ.
cmake_minimum_required(VERSION 3.16)
get_filename_component(folder ${PAGE} DIRECTORY)

# Appends the module to `script`, after those that it imports.
function(add_module name)
  if(name IN_LIST added)
    return()
  endif()
  list(APPEND added ${name})
  file(READ ${folder}/${name} source)
  while(source MATCHES "\nimport {[^}]*} from \"\\./([^\"]+)\";")
    string(REPLACE "${CMAKE_MATCH_0}" "" source "${source}")
    add_module(${CMAKE_MATCH_1})
  endwhile()
  set(added ${added} PARENT_SCOPE)
  set(script "${script}${source}" PARENT_SCOPE)
endfunction()

file(READ ${PAGE} page)
while(page MATCHES "<link rel=\"stylesheet\" href=\"([^\"]+)\">")
  file(READ ${folder}/${CMAKE_MATCH_1} style)
  string(REPLACE "${CMAKE_MATCH_0}" "<style>\n${style}</style>" page "${page}")
endwhile()
if(page MATCHES "<script type=\"module\" src=\"([^\"]+)\">")
  set(tag "${CMAKE_MATCH_0}")
  add_module(${CMAKE_MATCH_1})
  string(REPLACE "${tag}" "<script type=\"module\">\n${script}" page "${page}")
endif()
file(WRITE ${OUTPUT} "${page}")
