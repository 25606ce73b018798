# The program, with the built-in claims.
set(patterns "")
foreach(pattern IN LISTS LEMMACHECK_CLAIMS)
  list(APPEND patterns ${pattern}.cpp ${pattern}.claim)
endforeach()
lemmacheck_add_checker(lemmacheck CLAIMS ${patterns})
lemmacheck_use_precompiled_headers(lemmacheck_claims)
