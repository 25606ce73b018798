# Writes OUTPUT, a source file that names the PROGRAM and registers the claim files FILES under
# their paths below ROOT.
function(as_literal hex result)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  set(${result} "\"${escaped}\"sv" PARENT_SCOPE)
endfunction()

set(code "#include <lemmacheck/claim/detail/program_name.hpp>
#include <lemmacheck/text/claim_file.hpp>
using namespace std::literals;
static const std::string name = lemmacheck::detail::program_name() = \"${PROGRAM}\";
")
set(count 0)
foreach(file IN LISTS FILES)
  file(READ "${file}" text HEX)
  file(RELATIVE_PATH name "${ROOT}" "${file}")
  string(HEX "${name}" name)
  as_literal("${text}" text)
  as_literal("${name}" name)
  math(EXPR count "${count} + 1")
  string(APPEND code "static const lemmacheck::Registration file_${count}("
                     "[] { return lemmacheck::parse_claims(${text}, ${name}); });\n")
endforeach()
file(WRITE "${OUTPUT}" "${code}")
