#pragma once

// Looks for a case that breaks a claim. Nothing here is trusted: it only hands cases to an
// `Examiner`.

#include <memory>

#include <lemmacheck/certify/detail/examiner.hpp>

namespace lemmacheck::detail {

/// Each stage ends at its number of cases or at its work (see `work_done`), whichever comes first.
struct SearchBudget {
  std::int64_t generated = 0;  ///< Cases drawn at random, in `double`.
  std::int64_t optimised = 0;  ///< Cases spent on optimising the slack, in `double`.
  std::int64_t certified = 0;  ///< Cases judged in `Real`, with those of earlier rounds.
  std::int64_t refined = 0;    ///< Cases spent in `Real` where `double` cannot see.
  std::uint64_t double_work = 0;
  std::uint64_t certify_work = 0;
  std::uint64_t refine_work = 0;
  std::uint64_t last_resort_work = 0;  ///< If nearly all have been too costly to certify.
  double share_of_time = 1;            ///< Of the deadline, that is gone when the round ends.
};

class Inquiry;

class Search {
 public:
  /// `landmarks` are the numbers that the claim mentions.
  Search(Examiner& examiner, std::span<const Real> landmarks, std::uint64_t seed,
         const Deadline& deadline);
  ~Search();
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  /// One round of every stage, which builds on the rounds before it.
  void go_on(const SearchBudget& budget);

  /// A point, as "x = 0.693", near which a divisor seems to vanish.
  std::optional<std::string> find_pole();

 private:
  std::unique_ptr<Inquiry> inquiry_;
  std::span<const Real> landmarks_;
  double share_of_time_ = 0;
  bool shrunk_error_ = false;
};

}  // namespace lemmacheck::detail
