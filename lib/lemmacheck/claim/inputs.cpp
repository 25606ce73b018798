#include <lemmacheck/claim/inputs.hpp>

#include <fmt/format.h>

#include <utility>

#include <lemmacheck/number/detail/digits.hpp>
#include <lemmacheck/number/detail/reach.hpp>

namespace lemmacheck {
namespace {

constexpr std::size_t longest_without_offset = 60;
constexpr int most_convergents = 8;
constexpr std::size_t most_entries_given = 5'000'000;
constexpr std::size_t shortest_repetition = 12;
constexpr std::size_t longest_pattern = 8;

Real parse_number(std::string_view text) {
  const bool ends_in_power = text.find_first_of("eE") != std::string_view::npos;
  for (std::size_t sign = 1; ends_in_power && sign < text.size(); ++sign) {
    if ((text[sign] != '+' && text[sign] != '-') ||
        std::isdigit(static_cast<unsigned char>(text[sign - 1])) == 0)
      continue;
    const Real offset = Real::parse(text.substr(sign));
    const detail::KeepExact exact;
    const Real sum = Real::parse(text.substr(0, sign)) + offset;
    if (sum.is_exact()) return sum;
  }
  return Real::parse(text);
}

/// Short numbers that `x` may be very close to: its leading digits, and its first convergents.
std::vector<Real> centres_near(const Real& x) {
  const Real unit = detail::power_of_ten(detail::decade(x) - 12);
  const Real leading = floor(x / unit + Real::ratio(1, 2)) * unit;
  std::vector<Real> centres{leading};
  Real rest = leading;
  std::pair<Real, Real> tops(0, 1);
  std::pair<Real, Real> bottoms(1, 0);
  for (int i = 0; i < most_convergents && std::abs(detail::decade(x)) < 6; ++i) {
    const Real whole = floor(rest + Real::ratio(1, 2));
    tops = {tops.second, whole * tops.second + tops.first};
    bottoms = {bottoms.second, whole * bottoms.second + bottoms.first};
    centres.push_back(tops.second / bottoms.second);
    if (rest == whole) break;
    rest = 1 / (rest - whole);
  }
  return centres;
}

std::string format_number(const Real& x) {
  std::string text = x.compact();
  if (text.size() <= longest_without_offset || !x.is_exact() ||
      detail::bit_length(x) > 4 * detail::largest_exponent) {
    return text;
  }
  const detail::KeepExact exact;
  for (const Real& centre : centres_near(x)) {
    const Real offset = abs(x - centre);
    if (offset == 0 || detail::decade(offset) > detail::decade(x) - 25) continue;
    std::string sum = centre.compact() + (x < centre ? "-" : "+") + offset.compact();
    if (2 * sum.size() < text.size() && sum.find('e') != std::string::npos) return sum;
  }
  return text;
}

class InputsReader {
 public:
  explicit InputsReader(std::string_view text) : text_(text) {}

  Inputs read() {
    Inputs inputs;
    while (skip(" \t\r\n,;"), position_ < text_.size()) {
      const std::string name(word());
      if (name.empty() || !take('=')) fail("expected NAME=VALUE");
      if (std::ranges::find(inputs, name, &Input::name) != inputs.end()) {
        fail(name + " is given twice");
      }
      inputs.push_back(value(name));
    }
    return inputs;
  }

 private:
  using Row = std::vector<Real>;

  Input value(const std::string& name) {
    if (!take('[')) return {name, 0, Matrix<Real>::Constant(1, 1, number())};
    const bool of_rows =
        text_.find_first_not_of(" \t\r\n(", position_) == text_.find('[', position_) &&
        text_.find('[', position_) != text_.npos;
    const std::vector<Row> rows = rest_of_list(']', of_rows);
    Matrix<Real> entries(std::ssize(rows), rows.empty() ? 1 : std::ssize(rows[0]));
    for (Index i = 0; i < entries.rows(); ++i) {
      if (std::ssize(rows[i]) != entries.cols()) fail("the rows differ in length");
      for (Index j = 0; j < entries.cols(); ++j) entries(i, j) = rows[i][j];
    }
    return {name, of_rows ? 2 : 1, entries};
  }

  /// A number counts as a row of one.
  std::vector<Row> rest_of_list(char closing, bool of_rows) {
    std::vector<Row> rows;
    for (bool first = true; !take(closing); first = false) {
      if (!first && !take(',')) fail(fmt::format("expected ',' or '{}'", closing));
      const std::vector<Row> pattern =
          closing == ']' && take('(') ? rest_of_list(')', of_rows) : std::vector(1, row(of_rows));
      const Real times = take('x') ? number() : 1;
      if (!times.is_integer() || times < 0) fail("expected a number of times");
      std::size_t size = 0;
      for (const Row& part : pattern) size += std::max<std::size_t>(part.size(), 1);
      if (times * std::max<std::size_t>(size, 1) + entries_ > most_entries_given)
        fail(fmt::format("this passes the limit of {} entries", most_entries_given));
      if (times > 1) entries_ += static_cast<std::size_t>(times.to_integer()) * size;
      for (Index i = 0; i < times.to_integer(); ++i)
        rows.insert(rows.end(), pattern.begin(), pattern.end());
    }
    return rows;
  }

  Row row(bool is_list) {
    if (!is_list) return {number()};
    if (!take('[')) fail("expected '[' to start a row");
    Row entries;
    for (const Row& entry : rest_of_list(']', false)) entries.push_back(entry[0]);
    return entries;
  }

  Real number() {
    const std::string_view digits = word();
    try {
      return parse_number(digits);
    } catch (const InputError& error) {
      position_ -= digits.size();
      fail(error.what());
    }
  }

  std::string_view word() {
    skip(" \t\r\n");
    const std::size_t start = position_;
    position_ = std::min(text_.find_first_of(" \t\r\n,;=[]()", start), text_.size());
    return text_.substr(start, position_ - start);
  }

  bool take(char c) {
    skip(" \t\r\n");
    if (position_ == text_.size() || text_[position_] != c) return false;
    ++position_;
    return true;
  }

  void skip(std::string_view characters) {
    position_ = std::min(text_.find_first_not_of(characters, position_), text_.size());
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError(fmt::format("at character {} of '{:.200}': {}", position_ + 1, text_, cause));
  }

  std::string_view text_;
  std::size_t position_ = 0;
  std::size_t entries_ = 0;  ///< That repetitions have made.
};

/// The period and the number of times of the longest stretch that repeats from the first item on.
std::pair<std::size_t, std::size_t> repetition(std::span<const std::string> items) {
  std::pair<std::size_t, std::size_t> best(1, 1);
  for (std::size_t period = 1; period <= longest_pattern; ++period) {
    std::size_t end = period;
    while (end < items.size() && items[end] == items[end - period]) ++end;
    const std::size_t times = end / period;
    if (times > 2 &&
        period * times >= std::max(shortest_repetition, best.first * best.second + period))
      best = {period, times};
  }
  return best;
}

std::string bracketed(Index size, const std::invocable<Index> auto& entry) {
  std::vector<std::string> items;
  for (Index i = 0; i < size; ++i) items.push_back(entry(i));
  std::vector<std::string> pieces;
  for (std::span<const std::string> rest = items; !rest.empty();) {
    const auto [period, times] = repetition(rest);
    pieces.push_back(times == 1 ? rest[0]
                     : period == 1
                         ? fmt::format("{} x {}", rest[0], times)
                         : fmt::format("({}) x {}", fmt::join(rest.first(period), ", "), times));
    rest = rest.subspan(period * times);
  }
  return fmt::format("[{}]", fmt::join(pieces, ", "));
}

}  // namespace

Inputs parse_inputs(std::string_view text) { return InputsReader(text).read(); }

std::string format_value(const Input& input) {
  const Matrix<Real>& x = input.entries;
  if (input.axes == 0) return format_number(x(0, 0));
  return bracketed(x.rows(), [&](Index i) {
    if (input.axes == 1) return format_number(x(i, 0));
    return bracketed(x.cols(), [&](Index j) { return format_number(x(i, j)); });
  });
}

std::string format_inputs(const Inputs& inputs) {
  std::string text;
  for (const Input& input : inputs) {
    text += fmt::format("{}{}={}", text.empty() ? "" : ", ", input.name, format_value(input));
  }
  return text;
}

}  // namespace lemmacheck
