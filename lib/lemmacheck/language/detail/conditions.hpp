#pragma once

// Conditions, as the comparisons that they come down to. The search steers by their slack.

#include <lemmacheck/language/detail/evaluator.hpp>

namespace lemmacheck::detail::language {

/// Where a comparison is written: a link of a chain, or with no link, any other condition.
struct Origin {
  const Node* node = nullptr;
  const Link* link = nullptr;
};

/// Hears comparisons, all of which must hold.
template <Number T>
class Listener {
 public:
  virtual ~Listener() = default;
  /// False if it needs to hear no more.
  virtual bool hear(const T& left, Relation relation, const T& right, Origin origin) = 0;
};

/// Tells the listener comparisons that all hold exactly if the condition does. Of alternatives it
/// tells the one that decides. False if the listener stopped it.
template <Number T>
bool state(Evaluator<T>& values, NodeId condition, Listener<T>& listener);

/// Nothing if the enclosures or the symbols leave it open.
template <Number T>
std::optional<bool> truth(Evaluator<T>& values, NodeId condition);

/// As 1 or 0. Of arrays, whether it holds for every entry.
template <Number T>
T indicator(Evaluator<T>& values, NodeId condition);

/// Throws `Undecided` where it is open.
template <Number T>
bool holds(Evaluator<T>& values, NodeId condition);

}  // namespace lemmacheck::detail::language
