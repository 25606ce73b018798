#pragma once

#include <optional>
#include <vector>

#include <lemmacheck/claim/choices.hpp>

namespace lemmacheck::detail {

/// Counts through all choices. The range of a digit may depend on the digits before it.
class Odometer : public Choices<Real> {
 public:
  std::span<const Real> draw(const Block<Real>& block) override;

  Odometer& rewind();
  /// Goes to the next case, once this one has run. False if there is none.
  bool advance();
  /// Gives up a later part of the cases that are left, for another to count through.
  std::optional<Odometer> split();

  bool finite() const { return finite_; }
  /// The number of cases, were every range as large as in this one.
  double span() const { return span_; }

 private:
  [[noreturn]] void give_up();

  std::vector<Real> digits_;
  std::vector<Real> lasts_;
  std::size_t position_ = 0;
  double span_ = 1;
  bool finite_ = true;
};

}  // namespace lemmacheck::detail
