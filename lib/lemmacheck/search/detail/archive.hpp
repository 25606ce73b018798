#pragma once

#include <lemmacheck/search/detail/reading.hpp>
#include <lemmacheck/search/detail/tape.hpp>

namespace lemmacheck::detail {

/// The tightest cases seen for each goal, no two with the same integers.
class Archive {
 public:
  struct Entry {
    Tape<double> tape;
    Goal goal;
    double score = 0;
    double relative_slack = 0;
  };

  void offer(const Tape<double>& tape, const Margin& margin);

  /// The best of every goal, then the second best of every goal, and so on.
  std::vector<const Entry*> ranked() const;

 private:
  struct Shelf {
    Goal goal;
    std::vector<Entry> entries;  ///< The best first.
  };
  std::vector<Shelf> shelves_;
};

}  // namespace lemmacheck::detail
