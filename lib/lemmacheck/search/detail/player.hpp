#pragma once

#include <lemmacheck/search/detail/sampler.hpp>
#include <lemmacheck/search/detail/sizes.hpp>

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
  /// With `sizes`, it keeps within them.
  Player(Tape<T>& tape, Dice& dice, const Style& style, const Sizes* sizes = nullptr)
      : tape_(tape), sampler_(dice, style.mood, style.size), resize_(style.resize), sizes_(sizes) {}

  std::span<const T> draw(const Block<T>& asked) override {
    const Block<T> block = usable(asked);
    const bool limited = sizes_ != nullptr && is_size(block);
    const Block<T> affordable = limited ? sizes_->narrowed(block, position_) : block;
    if (position_ == tape_.size() || tape_[position_].block.kind != block.kind) {
      tape_.resize(position_);
      tape_.push_back({block, sampler_.values(affordable, tape_)});
    }
    Segment<T>& segment = tape_[position_++];
    fit(segment, block, resize_);
    if (limited) segment.values[0] = min(segment.values[0], affordable.high);
    charge_work(60 + (std::same_as<T, Real> ? 250 : 12) * segment.values.size());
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
  const Sizes* sizes_;
  std::size_t position_ = 0;
};

}  // namespace lemmacheck::detail
