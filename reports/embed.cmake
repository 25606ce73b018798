# Writes OUTPUT, the C++ table of the files in INPUTS by name. String literals compile in a moment,
# where arrays of numbers would take many seconds.
set(rows "")
foreach(input IN LISTS INPUTS)
  cmake_path(GET input FILENAME name)
  file(READ ${input} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND rows "{\"${name}\", \"${bytes}\"sv},\n")
endforeach()
file(WRITE ${OUTPUT} "#include <map>
#include <reports/detail/assets.hpp>
std::string_view lemmacheck::reports::detail::asset(std::string_view name) {
using namespace std::literals;
static const std::map<std::string_view, std::string_view> files{\n${rows}};
return files.at(name);
}\n")
