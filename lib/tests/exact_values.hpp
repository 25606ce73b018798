#pragma once

// Exact literals in any scalar, and assertions about nearness and refusals.

#include <gtest/gtest.h>

#include <functional>
#include <sstream>
#include <string>
#include <vector>

#include <lemmacheck/convex/weights.hpp>

namespace lemmacheck::fixtures {

template <Field T = Real>
T number(const std::string& text) {
  return from_real<T>(Real::parse(text));
}

/// From "1/2 0.25 1e-3".
template <Field T = Real>
Vector<T> numbers(const std::string& text) {
  std::istringstream words(text);
  std::vector<T> entries;
  for (std::string word; words >> word;) entries.push_back(number<T>(word));
  return copy_of<T>(entries);
}

template <Field T = Real>
Matrix<T> table(Index rows, const std::string& text) {
  return unflattened(numbers<T>(text), rows);
}

/// In `Real` the whole enclosure must be that near.
template <Field T>
::testing::AssertionResult near(const T& value, const T& expected, const T& within) {
  if (certainly_less_equal(T(abs(value - expected)), within)) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure()
         << to_text(value) << " is not within " << to_text(within) << " of " << to_text(expected);
}

template <Field T>
::testing::AssertionResult near(const Vector<T>& x, const Vector<T>& expected, const T& within) {
  if (x.size() != expected.size()) return ::testing::AssertionFailure() << x.size() << " entries";
  for (Index i = 0; i < x.size(); ++i) {
    if (auto result = near(x(i), expected(i), within); !result) return result << " at " << i;
  }
  return ::testing::AssertionSuccess();
}

template <Field T>
::testing::AssertionResult exactly(const Vector<T>& x, const std::string& expected) {
  return near(x, numbers<T>(expected), T(0));
}

inline ::testing::AssertionResult refused(const std::function<void()>& call,
                                          const std::string& words) {
  try {
    call();
  } catch (const InputError& error) {
    if (std::string(error.what()).find(words) != std::string::npos) {
      return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure() << "the message was: " << error.what();
  }
  return ::testing::AssertionFailure() << "it was accepted";
}

}  // namespace lemmacheck::fixtures

#define EXPECT_REFUSED(expression, words) \
  EXPECT_TRUE(::lemmacheck::fixtures::refused([&] { static_cast<void>(expression); }, words))
