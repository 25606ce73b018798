#include <lemmacheck/language/detail/history.hpp>

#include <cfenv>

#include <lemmacheck/game/stream.hpp>
#include <lemmacheck/number/detail/reach.hpp>

namespace lemmacheck::detail::language {
namespace {

/// Longer histories are too many to go through, and most are so unlikely that no arithmetic can
/// follow them. So most of those tried are drawn by their law.
constexpr Index most_chosen_freely = 20;

/// In `double` a weight of 0 may have underflowed.
bool is_impossible(double weight) { return weight == 0 && std::fetestexcept(FE_UNDERFLOW) == 0; }
bool is_impossible(const Real& weight) { return weight == 0; }

template <ClaimScalar T>
std::size_t place_by_law(const std::vector<Weighted<T>>& outcomes, double uniform) {
  std::size_t place = 0;
  for (double total = 0; place + 1 < outcomes.size(); ++place) {
    if ((total += to_double(outcomes[place].weight)) > uniform) break;
  }
  return place;
}

}  // namespace

template <ClaimScalar T>
History<T>::History(Evaluator<T>& values, Trial<T>& given) : values_(values), given_(given) {
  values.drawer = this;
  if (std::same_as<T, double>) std::feclearexcept(FE_UNDERFLOW);
}

template <ClaimScalar T>
History<T>::~History() {
  if constexpr (std::same_as<T, Real>) {
    Transcript<T>& transcript = given_.transcript();
    for (const Record& record : records_) {
      const Index count = std::ssize(record.outcomes);
      if (count == 0) continue;
      const Index columns = record.columns > 0 && count % record.columns == 0 ? record.columns : 0;
      Input input{record.name,
                  columns > 0        ? 2
                  : record.is_number ? 0
                                     : 1,
                  Matrix<Real>(count / max<Index>(columns, 1), max<Index>(columns, 1))};
      for (Index i = 0; i < count; ++i)
        input.entries(i / input.entries.cols(), i % input.entries.cols()) = record.outcomes[i];
      transcript.inputs.push_back(std::move(input));
      if (transcript.describe) transcript.domains.emplace_back("the outcomes of its law");
    }
  }
}

template <ClaimScalar T>
auto History<T>::record_of(const Node& node, const Grid<T>& out) -> Record& {
  const Variable& chance = values_.script().variables[node.variable];
  const auto found = std::ranges::find(records_, chance.name, &Record::name);
  if (found != records_.end()) {
    found->is_number = false;
    return *found;
  }
  const Index columns = chance.in_loop && node.axes() > 0 ? out.size()
                        : node.axes() == 2                ? out.columns
                                                          : 0;
  return records_.emplace_back(Record{
      .name = chance.name, .columns = columns, .is_number = !chance.in_loop && node.axes() == 0});
}

template <ClaimScalar T>
bool History<T>::is_replayed(const Record& record) const {
  const Inputs* inputs = given_.replayed();
  return inputs != nullptr && (given_.choices() == nullptr ||
                               std::ranges::count(*inputs, record.name, &Input::name) > 0);
}

template <ClaimScalar T>
const T& History<T>::replayed(const Record& record) const {
  if constexpr (std::same_as<T, Real>) {
    const auto input = std::ranges::find(*given_.replayed(), record.name, &Input::name);
    const auto i = std::ssize(record.outcomes);
    if (input == given_.replayed()->end())
      throw MissingInput(fmt::format("no outcome is given for {}", record.name));
    if (i >= input->entries.size())
      throw MissingInput(fmt::format("{} needs more than {} outcomes", record.name, i));
    return input->entries(i / input->entries.cols(), i % input->entries.cols());
  }
  throw std::logic_error("only `Real` replays a case");
}

/// Asks for all the rounds at once, and for one round at a time once they turn out to differ.
template <ClaimScalar T>
const T& History<T>::next_number(Stock& stock, Block<T> block, Index entries) {
  const bool differs =
      !stock.numbers.empty() && (block.kind != stock.block.kind || block.low != stock.block.low ||
                                 block.high != stock.block.high);
  if (differs || stock.used == stock.numbers.size()) {
    const Index rounds = differs ? 1 : rounds_of_draw_;
    block.rows = entries == 1 ? 1 : rounds;
    block.columns = entries == 1 ? rounds : entries;
    const std::span<const T> numbers = given_.choices()->draw(block);
    stock.block = block;
    stock.numbers.assign(numbers.begin(), numbers.end());
    stock.used = 0;
  }
  return stock.numbers[stock.used++];
}

/// A witness holds the place of an outcome, where its value is no rational.
template <ClaimScalar T>
T History<T>::finite_outcome(const Node& node, std::span<const T> parameters, Record& record,
                             Index entries) {
  using Kind = typename Block<T>::Kind;
  const std::vector<Weighted<T>> all = outcomes_of<T>(*node.law, parameters);
  values_.spend(20 + 4 * std::ssize(all), node.text);
  const bool by_place = !std::ranges::all_of(
      all, [](const Weighted<T>& x) { return std::same_as<T, double> || is_exact(x.value); });
  const auto written = [&](std::size_t place) {
    return by_place ? T(place + 1) : all[place].value;
  };
  std::size_t place = 0;
  if (is_replayed(record)) {
    const T& x = replayed(record);
    while (place < all.size() && (written(place) != x || is_impossible(all[place].weight))) ++place;
    if (place == all.size())
      throw OutsideDomain(
          fmt::format("the outcome {} of {} has probability 0", to_text(x), record.name));
  } else {
    Stock& stock = stocks_[&node];
    const bool is_long = rounds_of_draw_ * entries > most_chosen_freely;
    if (is_long && stock.numbers.empty()) {
      stock.follows_law = given_.choices()->draw({Kind::reals, T(0), T(1)})[0] < T(1);
      given_.transcript().enumerable = false;
    }
    place =
        stock.follows_law
            ? place_by_law(all, to_double(next_number(stock, {Kind::reals, T(0), T(1)}, entries)))
            : static_cast<std::size_t>(to_double(
                  next_number(stock, {Kind::integers, T(0), T(all.size() - 1)}, entries)));
    for (std::size_t tries = 0; is_impossible(all[place].weight) && tries < all.size(); ++tries)
      place = (place + 1) % all.size();
  }
  record.outcomes.push_back(written(place));
  return all[place].value;
}

/// No one point has a positive probability. So `Real` takes all points close to the outcome at
/// once, and what certainly fails there fails with one.
template <ClaimScalar T>
T History<T>::continuous_outcome(const Node& node, std::span<const T> parameters, Record& record,
                                 Index entries) {
  require_law(*node.law, parameters);
  const auto [low, high] = std::get<Law::Ends<T>>(node.law->ends)(parameters);
  if (certainly_equal(low, high)) return low;
  given_.transcript().enumerable = false;
  T x;
  if (is_replayed(record)) {
    x = replayed(record);
  } else {
    const Block<T> block{Block<T>::Kind::reals, is_finite(low) ? T(0) : low,
                         is_finite(high) ? T(1) : high, true, true};
    T u = next_number(stocks_[&node], block, entries);
    const KeepExact exact;
    // The search likes simple points, but a tie between draws has probability 0.
    const T nudge = ratio<T>(1 + static_cast<Index>(9999 * Stream{0, 0}.at(nudges_++)), 10'000'000);
    u += nudge * (is_finite(high) ? u * (1 - u) : is_finite(low) ? u : T(1));
    x = is_finite(high) ? low + (high - low) * u : is_finite(low) ? low + u : u;
    if constexpr (std::same_as<T, Real>) x = x.midpoint();
  }
  record.outcomes.push_back(x);
  if constexpr (std::same_as<T, Real>) {
    if (x <= low || x >= high)
      throw OutsideDomain(
          fmt::format("the outcome {} of {} has probability 0", x.brief(), record.name));
    const Real room =
        min(min(x - low, high - x), x == 0 ? Real(1) : abs(x)).lower() * working_epsilon<Real>();
    x = Real::hull(x - room, x + room);
  }
  return x;
}

template <ClaimScalar T>
void History<T>::draw(Cell<T>& cell) {
  const Node& node = *cell.node;
  Draws<T> draws(values_, cell);
  Record& record = record_of(node, draws.out);
  const Index entries = draws.out.size();
  const bool in_loop = values_.script().variables[node.variable].in_loop;
  rounds_of_draw_ =
      in_loop ? std::clamp<Index>(most_entries / max<Index>(entries, 1), 1, rounds_) : 1;
  for (Index i = 0; i < entries; ++i) {
    draws.out[i] = node.law->is_finite()
                       ? finite_outcome(node, draws.parameters(i), record, entries)
                       : continuous_outcome(node, draws.parameters(i), record, entries);
  }
}

template class History<double>;
template class History<Real>;

}  // namespace lemmacheck::detail::language
