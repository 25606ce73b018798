#include <lemmacheck/search/detail/archive.hpp>

namespace lemmacheck::detail {
namespace {

constexpr std::size_t shelf_size = 6;
constexpr Index most_sampled_entries = 500'000;

bool same_sizes(const Tape<double>& a, const Tape<double>& b) {
  return std::ranges::equal(a, b, [](const Segment<double>& x, const Segment<double>& y) {
    return !x.is_size() || x.values == y.values;
  });
}

}  // namespace

void Archive::offer(const Tape<double>& tape, std::span<const Margin> margins) {
  std::shared_ptr<const Tape<double>> kept;
  for (const Margin& margin : margins) {
    const auto first_shelf = static_cast<std::size_t>(margin.link) * lenses;
    shelves_.resize(std::max(shelves_.size(), first_shelf + lenses));
    for (int lens = 0; lens < lenses; ++lens) {
      const Goal goal{margin.link, static_cast<Lens>(lens)};
      Shelf& shelf = shelves_[first_shelf + lens];
      const double value = score(margin, goal.lens);
      if (shelf.size() == shelf_size && value >= shelf.back().score) continue;
      auto rival =
          std::ranges::find_if(shelf, [&](const Entry& e) { return same_sizes(*e.tape, tape); });
      if (rival == shelf.end()) {
        if (shelf.size() < shelf_size) shelf.emplace_back();
        rival = shelf.end() - 1;
      } else if (value >= rival->score) {
        continue;
      }
      if (!kept) kept = std::make_shared<const Tape<double>>(tape);
      *rival = {kept, goal, value, margin.relative()};
      std::rotate(std::ranges::upper_bound(shelf.begin(), rival, value, {}, &Entry::score), rival,
                  rival + 1);
    }
  }
}

std::vector<const Archive::Entry*> Archive::ranked() const {
  std::vector<const Entry*> result;
  for (std::size_t rank = 0; rank < shelf_size; ++rank) {
    for (const Shelf& shelf : shelves_) {
      if (rank < shelf.size()) result.push_back(&shelf[rank]);
    }
  }
  return result;
}

void Reservoir::offer(const Tape<double>& tape, Dice& dice) {
  ++seen_;
  if (std::ssize(tapes_) < room_ && entries_ < most_sampled_entries) {
    entries_ += entries_of(tapes_.emplace_back(tape));
  } else if (const std::int64_t place = dice.below(seen_); place < std::ssize(tapes_)) {
    const Index growth = entries_of(tape) - entries_of(tapes_[place]);
    if (growth > 0 && entries_ >= most_sampled_entries) return;
    entries_ += growth;
    tapes_[place] = tape;
  }
}

}  // namespace lemmacheck::detail
