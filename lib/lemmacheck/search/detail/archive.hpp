#pragma once

#include <memory>

#include <lemmacheck/search/detail/dice.hpp>
#include <lemmacheck/search/detail/reading.hpp>
#include <lemmacheck/search/detail/tape.hpp>

namespace lemmacheck::detail {

/// The tightest cases seen for each goal, no two with the same integers.
class Archive {
 public:
  struct Entry {
    std::shared_ptr<const Tape<double>> tape;  ///< One case is often the best for many goals.
    Goal goal;
    double score = 0;
    double relative_slack = 0;
  };

  void offer(const Tape<double>& tape, std::span<const Margin> margins);

  /// The best of every goal, then the second best of every goal, and so on.
  std::vector<const Entry*> ranked() const;

 private:
  using Shelf = std::vector<Entry>;  ///< The best first.
  std::vector<Shelf> shelves_;       ///< By link, and then by lens.
};

/// A uniform sample of the tapes on offer. Of large tapes it keeps few.
class Reservoir {
 public:
  void make_room(std::int64_t tapes) { room_ = std::max(room_, tapes); }
  void offer(const Tape<double>& tape, Dice& dice);

  const std::vector<Tape<double>>& tapes() const { return tapes_; }
  bool empty() const { return tapes_.empty(); }

 private:
  std::vector<Tape<double>> tapes_;
  std::int64_t room_ = 16;
  std::int64_t seen_ = 0;
  Index entries_ = 0;
};

}  // namespace lemmacheck::detail
