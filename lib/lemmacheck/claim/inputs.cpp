#include <lemmacheck/claim/inputs.hpp>

#include <fmt/format.h>

namespace lemmacheck {
namespace {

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
  Input value(const std::string& name) {
    if (!take('[')) return {name, 0, Matrix<Real>::Constant(1, 1, number())};
    if (!take('[')) return {name, 1, rest_of_list()};
    std::vector<Vector<Real>> rows{rest_of_list()};
    while (take(',')) {
      if (!take('[')) fail("expected '[' to start a row");
      rows.push_back(rest_of_list());
      if (rows.back().size() != rows[0].size()) fail("the rows differ in length");
    }
    if (!take(']')) fail("expected ',' or ']'");
    Matrix<Real> entries(std::ssize(rows), rows[0].size());
    for (Index i = 0; i < entries.rows(); ++i) entries.row(i) = rows[i].transpose();
    return {name, 2, entries};
  }

  Vector<Real> rest_of_list() {
    std::vector<Real> entries;
    while (!take(']')) {
      if (!entries.empty() && !take(',')) fail("expected ',' or ']'");
      entries.push_back(number());
    }
    return Eigen::Map<const Vector<Real>>(entries.data(), std::ssize(entries));
  }

  Real number() {
    const std::string_view digits = word();
    try {
      return Real::parse(digits);
    } catch (const InputError& error) {
      position_ -= digits.size();
      fail(error.what());
    }
  }

  std::string_view word() {
    skip(" \t\r\n");
    const std::size_t start = position_;
    position_ = std::min(text_.find_first_of(" \t\r\n,;=[]", start), text_.size());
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
};

std::string bracketed(Index size, const std::invocable<Index> auto& entry) {
  std::string text = "[";
  for (Index i = 0; i < size; ++i) text += (i > 0 ? ", " : "") + entry(i);
  return text + "]";
}

}  // namespace

Inputs parse_inputs(std::string_view text) { return InputsReader(text).read(); }

std::string format_value(const Input& input) {
  const Matrix<Real>& x = input.entries;
  if (input.axes == 0) return x(0, 0).str();
  return bracketed(x.rows(), [&](Index i) {
    if (input.axes == 1) return x(i, 0).str();
    return bracketed(x.cols(), [&](Index j) { return x(i, j).str(); });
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
