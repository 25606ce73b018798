#pragma once

#include <exception>

#include <lemmacheck/certify/detail/odometer.hpp>
#include <lemmacheck/certify/tally.hpp>

namespace lemmacheck::detail {

/// Judges every case of a claim whose inputs are all integers or arrays of them, up to the first
/// violation in increasing order. The cases are cut into stretches by work alone, so that the
/// outcome is the same on any number of threads.
class Exhaustion {
 public:
  /// `tick` is called now and then, on the caller's thread.
  explicit Exhaustion(const Claim& claim, std::function<void()> tick = {})
      : claim_(claim), tick_(std::move(tick)) {}

  /// Goes on until that many cases or that much work are done in all, unless the domain is plainly
  /// larger. Passes on the `InputError` of a claim file.
  void go_on(std::int64_t most_cases, std::uint64_t most_work, const Deadline& deadline);

  const CaseTally& tally() const { return tally_; }
  /// Every case was judged.
  bool complete() const { return stretches_.empty() && !tally_.violation && !failure_; }
  /// Every case was judged, some met the assumptions, and all of those certainly hold.
  bool proves() const;
  /// Of a proof: each input's domain; where it depends on earlier inputs, the first and the last.
  const std::vector<std::string>& domain() const { return domain_; }

 private:
  /// Consecutive cases, and what the latest turn at them showed.
  struct Stretch {
    enum class State { open, finished, violated, not_finite, too_costly, threw };
    Odometer odometer{};
    State state = State::open;
    CaseTally tally{};
    std::uint64_t work = 0;
    std::optional<Inputs> first{};
    std::optional<Inputs> last{};
    std::exception_ptr failure{};
  };

  void take_turn(Stretch& stretch, std::uint64_t work, std::uint64_t most_work_of_a_case,
                 double largest_span) const;
  /// False if the exhaustion cannot go on within the present limits.
  bool gather(double largest_span);
  void note_ends(const Stretch& stretch);
  void divide();

  const Claim& claim_;
  std::function<void()> tick_;
  std::vector<Stretch> stretches_ = std::vector<Stretch>(1);  ///< In increasing order.
  CaseTally tally_;
  std::uint64_t work_ = 0;
  std::optional<Inputs> first_;  ///< Of the cases that hold.
  std::optional<Inputs> last_;
  std::vector<std::string> domain_;
  std::exception_ptr failure_;
  bool finite_ = true;
};

}  // namespace lemmacheck::detail
