# The program, with the built-in claims.
set(patterns "")
foreach(pattern IN LISTS LEMMACHECK_CLAIMS)
  list(APPEND patterns ${pattern}.cpp ${pattern}.claim)
endforeach()
lemmacheck_add_checker(lemmacheck CLAIMS ${patterns})
lemmacheck_use_precompiled_headers(lemmacheck_claims)

# The claims of one folder compile as a batch. A file that is new or edited since this build folder
# was set up compiles alone, which keeps the way from an edit to its verdict short.
set(set_up ${PROJECT_BINARY_DIR}/set-up.stamp)
if(NOT EXISTS ${set_up})
  file(TOUCH ${set_up})
endif()
get_target_property(sources lemmacheck_claims SOURCES)
list(FILTER sources EXCLUDE REGEX "_claim_files\\.cpp$")
foreach(source IN LISTS sources)
  if(${set_up} IS_NEWER_THAN ${source})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME batch)
    lemmacheck_batch(lemmacheck_claims ${batch} ${source})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  endif()
endforeach()

# Never built here: it gives clang-tidy the example's compile commands.
file(GLOB example CONFIGURE_DEPENDS examples/prod/claims/*.cpp)
add_library(lemmacheck_example OBJECT EXCLUDE_FROM_ALL ${example})
target_include_directories(lemmacheck_example PRIVATE examples/prod)
target_link_libraries(lemmacheck_example PRIVATE lemmacheck::bound)
