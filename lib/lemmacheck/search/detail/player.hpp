#pragma once

#include <lemmacheck/search/detail/sampler.hpp>

namespace lemmacheck::detail {

/// How to fill in a tape where it does not fit the claim's domains.
struct Style {
  Mood mood = Mood::mixed;
  int size = 100;
  Resize resize = Resize::keep_front;
};

/// Feeds a tape to a claim. It fits each segment to the block asked for and samples those that are
/// missing, so the tape ends up holding exactly the case that ran.
template <ClaimScalar T>
class Player : public Choices<T> {
 public:
  Player(Tape<T>& tape, Dice& dice, const Style& style)
      : tape_(tape), sampler_(dice, style.mood, style.size), resize_(style.resize) {}

  std::span<const T> draw(const Block<T>& asked) override {
    const Block<T> block = usable(asked);
    if (position_ == tape_.size() || tape_[position_].block.kind != block.kind) {
      tape_.resize(position_);
      tape_.push_back({block, sampler_.values(block, tape_)});
    }
    Segment<T>& segment = tape_[position_++];
    fit(segment, block, resize_);
    charge_work(60 + 12 * segment.values.size());
    return segment.values;
  }

  Player& rewind() {
    position_ = 0;
    return *this;
  }

  /// Drops the segments that the run did not ask for.
  void trim() { tape_.resize(position_); }

 private:
  Tape<T>& tape_;
  Sampler<T> sampler_;
  Resize resize_;
  std::size_t position_ = 0;
};

}  // namespace lemmacheck::detail
