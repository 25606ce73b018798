#include <map>
#include <sstream>

#include <reports/detail/assets.hpp>
#include <reports/detail/symbols.hpp>

namespace lemmacheck::reports::detail {
namespace {

using SymbolIndex = std::map<std::string, Symbol, std::less<>>;

SymbolIndex index_by(std::string Symbol::* key) {
  const std::map<std::string, Role> roles{
      {"letter", Role::letter},     {"plain", Role::plain},       {"fence", Role::fence},
      {"binary", Role::binary},     {"relation", Role::relation}, {"large", Role::large},
      {"function", Role::function}, {"space", Role::space},       {"accent", Role::accent},
      {"font", Role::font},         {"text", Role::text},         {"stack", Role::stack},
      {"size", Role::size},         {"glyph", Role::glyph}};
  SymbolIndex index;
  std::istringstream lines{std::string(asset("symbols.txt"))};
  for (std::string line, role; std::getline(lines, line);) {
    std::istringstream words(line);
    words >> role;
    for (Symbol symbol{roles.at(role), "", ""}; words >> symbol.latex >> symbol.look;) {
      index.emplace(symbol.*key, symbol);
    }
  }
  return index;
}

const Symbol* find(const SymbolIndex& index, std::string_view key) {
  const auto found = index.find(key);
  return found == index.end() ? nullptr : &found->second;
}

}  // namespace

const Symbol* symbol_named(std::string_view command) {
  static const SymbolIndex index = index_by(&Symbol::latex);
  return find(index, command);
}

const Symbol* symbol_drawn_as(std::string_view character) {
  static const SymbolIndex index = index_by(&Symbol::look);
  return character.size() > 1 ? find(index, character) : nullptr;
}

}  // namespace lemmacheck::reports::detail
