# The program, with the built-in claims.
set(patterns "")
foreach(pattern IN LISTS LEMMACHECK_CLAIMS)
  list(APPEND patterns ${pattern}.cpp ${pattern}.claim)
endforeach()
lemmacheck_add_checker(lemmacheck CLAIMS ${patterns})
lemmacheck_use_precompiled_headers(lemmacheck_claims)

# Never built here: it gives clang-tidy the example's compile commands.
file(GLOB example CONFIGURE_DEPENDS examples/prod/claims/*.cpp)
add_library(lemmacheck_example OBJECT EXCLUDE_FROM_ALL ${example})
target_include_directories(lemmacheck_example PRIVATE examples/prod)
target_link_libraries(lemmacheck_example PRIVATE lemmacheck::bound)
