#pragma once

#include <lemmacheck/language/detail/lottery.hpp>

namespace lemmacheck::detail::language {

/// The outcomes of the draws that a claim reads outside a mean. They are part of the case: the
/// search chooses them as it does inputs, and a witness names them, with a row for each round.
template <ClaimScalar T>
class History final : public Drawer<T> {
 public:
  History(Evaluator<T>& values, Trial<T>& given);
  History(const History&) = delete;
  History& operator=(const History&) = delete;
  /// Adds the outcomes to the case's inputs.
  ~History() override;

  void draw(Cell<T>& cell) override;
  void note_skipped_outcomes() override { given_.transcript().enumerable = false; }
  void begin_round(Index rounds) { rounds_ = rounds; }

 private:
  /// Numbers from the search, for many rounds of one draw, so that it can try patterns.
  struct Stock {
    Block<T> block{};
    std::vector<T> numbers{};
    std::size_t used = 0;
    bool follows_law = false;
  };
  /// Of all draws with one name.
  struct Record {
    std::string name;
    std::vector<T> outcomes{};
    Index columns = 0;  ///< 0 for a vector.
    bool is_number = false;
  };

  Record& record_of(const Node& node, const Grid<T>& out);
  bool is_replayed(const Record& record) const;
  const T& replayed(const Record& record) const;
  const T& next_number(Stock& stock, Block<T> block, Index entries);
  T finite_outcome(const Node& node, std::span<const T> parameters, Record& record, Index entries);
  T continuous_outcome(const Node& node, std::span<const T> parameters, Record& record,
                       Index entries);

  Evaluator<T>& values_;
  Trial<T>& given_;
  Index rounds_ = 1;  ///< Of the loop that began a round last.
  Index rounds_of_draw_ = 1;
  std::uint64_t nudges_ = 0;
  std::map<const Node*, Stock> stocks_;
  std::deque<Record> records_;
};

extern template class History<double>;
extern template class History<Real>;

}  // namespace lemmacheck::detail::language
