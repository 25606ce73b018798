#include <lemmacheck/search/detail/archive.hpp>

namespace lemmacheck::detail {
namespace {

constexpr std::size_t shelf_size = 6;

bool same_sizes(const Tape<double>& a, const Tape<double>& b) {
  return std::ranges::equal(a, b, [](const Segment<double>& x, const Segment<double>& y) {
    return !x.is_integer() || x.size() != 1 || x.values == y.values;
  });
}

}  // namespace

void Archive::offer(const Tape<double>& tape, const Margin& margin) {
  for (int lens = 0; lens < lenses; ++lens) {
    const Goal goal{margin.link, static_cast<Lens>(lens)};
    auto shelf = std::ranges::find(shelves_, goal, &Shelf::goal);
    if (shelf == shelves_.end()) shelf = shelves_.insert(shelf, {goal, {}});
    std::vector<Entry>& entries = shelf->entries;
    const double value = score(margin, goal.lens);
    if (entries.size() == shelf_size && value >= entries.back().score) continue;
    auto rival =
        std::ranges::find_if(entries, [&](const Entry& e) { return same_sizes(e.tape, tape); });
    if (rival == entries.end()) {
      if (entries.size() < shelf_size) entries.emplace_back();
      rival = entries.end() - 1;
    } else if (value >= rival->score) {
      continue;
    }
    rival->tape = tape;
    rival->goal = goal;
    rival->score = value;
    rival->relative_slack = margin.relative();
    std::rotate(std::ranges::upper_bound(entries.begin(), rival, value, {}, &Entry::score), rival,
                rival + 1);
  }
}

std::vector<const Archive::Entry*> Archive::ranked() const {
  std::vector<const Entry*> result;
  for (std::size_t rank = 0; rank < shelf_size; ++rank) {
    for (const Shelf& shelf : shelves_) {
      if (rank < shelf.entries.size()) result.push_back(&shelf.entries[rank]);
    }
  }
  return result;
}

}  // namespace lemmacheck::detail
