#pragma once

// The values of a sum over outcomes, each as one word. Equal words stand for equal values, so
// states are merged by comparing words.

#include <lemmacheck/language/detail/numbered_rows.hpp>
#include <lemmacheck/language/detail/schedule.hpp>

namespace lemmacheck::detail::language {

using Word = std::uint64_t;

template <ClaimScalar T>
class Words;

/// The bits of the number. It only steers the search, so it merges numbers that all but agree.
template <>
class Words<double> {
 public:
  explicit Words(const Schedule& schedule) : schedule_(&schedule) {}

  static Word of(double x) { return std::bit_cast<Word>(x + 0.0); }
  static Word of_fault() { return of(not_a_number); }
  static Word key(Word x) { return (x + 0x400) >> 11; }
  static double value(Word x) { return std::bit_cast<double>(x); }
  Word constant(Schedule::Slot slot) const { return of(schedule_->constant<double>(slot)); }
  static Word apply(const Function& function, Word a, Word b, Word c);
  static void keep_only(std::span<std::vector<Word>* const> /*columns*/) {}

 private:
  const Schedule* schedule_;
};

/// A place in a list of numbers. Each place holds one definite number, however wide its enclosure,
/// and an operation is done once for the same places.
template <>
class Words<Real> {
 public:
  explicit Words(const Schedule& schedule);

  Word of(const Real& x);
  /// Of the exception that is being handled.
  Word of_fault();
  static Word key(Word x) { return x; }
  /// Throws what kept it from having one.
  const Real& value(Word x) const;
  Word constant(Schedule::Slot slot);
  Word apply(const Function& function, Word a, Word b, Word c);
  /// Forgets all other numbers, and changes the words to suit.
  void keep_only(std::span<std::vector<Word>* const> columns);

 private:
  struct Entry {
    Real value{};
    std::exception_ptr fault{};
    double low = not_a_number;  ///< With `high`, a quick enclosure, once it has been asked for.
    double high = not_a_number;
  };
  struct Hash {
    std::size_t operator()(const Real& x) const;
  };

  Word add(Entry entry);
  std::optional<int> quick_order(Word a, Word b);
  std::optional<Word> without_arithmetic(const Function& function, Word a, Word b, Word c);
  Word computed(const Function& function, Word a, Word b, Word c);

  const Schedule* schedule_;
  std::vector<Entry> entries_;  ///< The first two are 0 and 1.
  std::unordered_map<Real, Word, Hash> exact_;
  std::unordered_map<Schedule::Slot, Word> constants_;
  NumberedRows operations_{2};
  std::vector<Word> results_;  ///< Of `operations_`.
};

}  // namespace lemmacheck::detail::language
