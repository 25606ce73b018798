// Looking rows up in the table of functions.
#include <lemmacheck/language/detail/function.hpp>

#include <ranges>
#include <unordered_map>

namespace lemmacheck::detail::language {

const std::vector<Function>& all_functions() {
  static const std::vector<Function> all = [] {
    std::vector<Function> rows = pointwise_functions();
    std::ranges::move(array_functions(), std::back_inserter(rows));
    return rows;
  }();
  return all;
}

std::span<const Function* const> rows_named(std::string_view spelling) {
  static const auto index = [] {
    std::unordered_map<std::string_view, std::vector<const Function*>> rows;
    for (const Function& row : all_functions()) {
      for (const auto word : row.spellings | std::views::split(' ')) {
        rows[{word.begin(), word.end()}].push_back(&row);
      }
    }
    return rows;
  }();
  const auto found = index.find(spelling);
  return found == index.end() ? std::span<const Function* const>() : found->second;
}

const Function& pointwise_row(std::string_view spelling) {
  const auto rows = rows_named(spelling);
  if (rows.empty() || !rows[0]->pointwise) {
    throw std::logic_error(fmt::format("no pointwise function is spelled '{}'", spelling));
  }
  return *rows[0];
}

const Core& core() {
  static const Core rows;
  return rows;
}

Series apply(Expansion& expansion, const Function& function, std::span<const Series> x) {
  if (std::ranges::none_of(x, is_infinite)) return function.pointwise->series(expansion, x.data());
  // In a product or a quotient only signs matter, and a range may reach 0 where the values do not.
  const bool by_sign = &function == &core().multiply || &function == &core().divide;
  std::vector<Real> values;
  for (const Series& f : x) {
    const Signs signs = expansion.compare(f, {});
    values.push_back(by_sign && !is_infinite(f) && !signs.zero ? Real(signs.positive ? 1 : -1)
                                                               : expansion.range(f));
  }
  return constant_series(function.pointwise->enclosed(values.data()));
}

}  // namespace lemmacheck::detail::language
