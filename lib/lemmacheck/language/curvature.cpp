// Establishes that a circuit is convex: by the rules of composition, by the sign of a second
// derivative in one variable, or by an interval Hessian.
#include <map>
#include <set>

#include <lemmacheck/language/detail/calculus.hpp>
#include <lemmacheck/language/detail/operations.hpp>
#include <lemmacheck/number/detail/reach.hpp>
#include <lemmacheck/number/detail/spectrum.hpp>

namespace lemmacheck::detail::language {
namespace {

constexpr int most_boxes = 64;
constexpr int deepest_composition = 200;

struct Summand {
  Real coefficient;
  Symbol step;
};

bool is(const Circuit& circuit, Symbol x, std::string_view name) {
  return !circuit[x].constant && circuit[x].function != nullptr &&
         circuit[x].function->name() == name;
}

/// x as a sum of multiples of constants and of steps that are no sums or multiples themselves.
std::vector<Summand> terms_of(const Circuit& circuit, Symbol x, const Real& factor = 1) {
  std::vector<Summand> terms;
  // By falling position, so that a step that is used twice is expanded once.
  std::map<int, Summand, std::greater<>> pending{{x.id, {factor, x}}};
  const auto add = [&](Symbol y, const Real& c) {
    pending.try_emplace(y.id, Summand{0, y}).first->second.coefficient += c;
  };
  const auto finite_constant = [&](Symbol y) {
    return circuit[y].constant && is_finite(circuit.value<Real>(y));
  };
  while (!pending.empty()) {
    const auto [c, y] = pending.extract(pending.begin()).mapped();
    const auto [a, b, unused] = circuit[y].operands;
    if (is(circuit, y, "+") || is(circuit, y, "-")) {
      add(a, c);
      add(b, is(circuit, y, "+") ? c : -c);
    } else if (is(circuit, y, "(-)") || is(circuit, y, "(same)")) {
      add(a, is(circuit, y, "(-)") ? -c : c);
    } else if (is(circuit, y, "*") && (finite_constant(a) || finite_constant(b))) {
      finite_constant(a) ? add(b, c * circuit.value<Real>(a)) : add(a, c * circuit.value<Real>(b));
    } else if (is(circuit, y, "/") && finite_constant(b)) {
      add(a, c / circuit.value<Real>(b));
    } else {
      terms.push_back({c, y});
    }
  }
  return terms;
}

class Curvature {
 public:
  Curvature(const Objective& F, const Region<Real>& region)
      : F_(F), circuit_(F.circuit), region_(region), held_(held_at_zero(F)) {}

  /// Whether `sign` times x is convex. Terms that are not so alone may be so together.
  bool bends(Symbol x, int sign, int depth = 0) {
    if (depth > deepest_composition) return false;
    std::map<int, std::vector<Summand>> by_pivot;
    std::set<int> failed;
    for (const Summand& term : terms_of(circuit_, x, sign)) {
      if (is_plain(term.step)) continue;
      const int pivot = pivot_of(term.step);
      by_pivot[pivot].push_back(term);
      if (failed.contains(pivot)) continue;
      const Signs signs = signs_between(term.coefficient, 0);
      const auto alone = [&](int direction) { return term_bends(term.step, direction, depth); };
      // A term that is multiplied by 0 must still be defined.
      if (!(signs.positive && signs.negative) && (signs.positive   ? alone(1)
                                                  : signs.negative ? alone(-1)
                                                                   : alone(1) || alone(-1))) {
        continue;
      }
      failed.insert(pivot);
    }
    Symbol left_over;
    Symbol all;
    for (const auto& [pivot, terms] : by_pivot) {
      if (failed.empty()) break;
      Symbol sum;
      for (const Summand& term : terms) sum += circuit_.constant(term.coefficient) * term.step;
      all += sum;
      if (failed.contains(pivot) && (pivot == several || !bends_along(sum, 1, pivot)))
        left_over += sum;
    }
    return is_zero(left_over) || has_convex_hessian(left_over) || has_convex_hessian(all);
  }

 private:
  static constexpr int several = -1;
  static constexpr int no_input = -2;

  bool is_input(Symbol x) const { return circuit_[x].function == nullptr && !circuit_[x].constant; }
  bool is_plain(Symbol x) const {
    return is_input(x) || (circuit_[x].constant && is_finite(circuit_.value<Real>(x)));
  }
  bool is_affine(Symbol x) const {
    return std::ranges::all_of(terms_of(circuit_, x),
                               [&](const Summand& term) { return is_plain(term.step); });
  }

  /// The one input, or else the one affine step, of which x is a function.
  int pivot_of(Symbol x) {
    if (circuit_[x].constant) return no_input;
    if (is_input(x)) return x.id;
    if (const auto known = pivots_.find(x.id); known != pivots_.end()) return known->second;
    for (const Symbol y : circuit_.steps_for({&x, 1}, {})) {
      if (pivots_.contains(y.id)) continue;
      int pivot = no_input;
      for (const Symbol operand : circuit_.operands(y)) {
        const int other = pivot_of(operand);
        pivot = pivot == no_input || pivot == other ? other : other == no_input ? pivot : several;
      }
      pivots_[y.id] = pivot < 0 && is_affine(y) ? y.id : max(pivot, several);
    }
    return pivots_.at(x.id);
  }

  /// Of an affine step, whose values inside the region lie strictly between them unless they meet.
  std::pair<Real, Real> ends_of(Symbol x) const {
    std::vector<Real> slopes(F_.inputs.size());
    Real offset;
    for (const auto& [c, y] : terms_of(circuit_, x)) {
      if (is_input(y)) {
        slopes[y.id - F_.inputs[0].id] = c;
      } else {
        offset += c * circuit_.value<Real>(y);
      }
    }
    const Real low = offset + least_on(region_, slopes);
    for (Real& slope : slopes) slope = -slope;
    return {low, offset - least_on(region_, slopes)};
  }

  std::optional<Real> range_of(Symbol x) {
    if (circuit_[x].constant) return circuit_.value<Real>(x);
    std::vector<Symbol> affine = F_.inputs;
    for (const Symbol y : circuit_.steps_for({&x, 1}, {})) {
      if (pivot_of(y) == y.id) affine.push_back(y);
    }
    std::vector<Real> ranges;
    for (const Symbol y : affine) ranges.push_back(std::apply(Real::hull, ends_of(y)));
    Program<Real> program(circuit_, {&x, 1}, affine);
    program.run(ranges);
    return program.find(x);
  }

  bool is_nonnegative(Symbol x) {
    const auto range = range_of(x);
    return range && certainly_less_equal(0, *range);
  }

  bool term_bends(Symbol x, int sign, int depth) {
    WorkLimit::enforce();
    const std::pair key(x.id, sign);
    if (!bending_.contains(key)) bending_.emplace(key, follows_a_rule(x, sign, depth));
    return bending_.at(key);
  }

  bool follows_a_rule(Symbol x, int sign, int depth) {
    if (circuit_[x].constant) return false;
    const auto [a, b, unused] = circuit_[x].operands;
    const auto operands_bend = [&] {
      return bends(a, sign, depth + 1) && bends(b, sign, depth + 1);
    };
    if (is(circuit_, x, sign > 0 ? "max" : "min")) return operands_bend();
    if (is(circuit_, x, "abs")) {
      return (sign > 0 && is_affine(a)) || (is_nonnegative(a) && bends(a, sign, depth + 1));
    }
    if (is(circuit_, x, "(kl)")) {
      const bool finite = !circuit_[b].constant || certainly_less(0, circuit_.value<Real>(b)) ||
                          (is_input(a) && held_[a.id - F_.inputs[0].id]);
      return sign > 0 && finite && is_affine(a) && is_affine(b) && is_nonnegative(a) &&
             is_nonnegative(b) && (circuit_[b].constant || certainly_less(0, ends_of(b).second));
    }
    if (circuit_[x].function->pointwise->contour != Contour::smooth) return false;
    if (pivot_of(x) >= 0 && bends_along(x, sign, pivot_of(x))) return true;
    return (sign > 0 && (is_norm(x) || is_log_sum_exp(x, depth))) || composes(x, sign, depth);
  }

  /// g(h) is convex if g is, and rises with a convex h or falls with a concave one.
  bool composes(Symbol x, int sign, int depth) {
    const auto [a, b, unused] = circuit_[x].operands;
    if (!circuit_[a].constant && !circuit_[b].constant && a.id != b.id) return false;
    const Symbol h = circuit_[a].constant ? b : a;
    const auto range = range_of(h);
    if (!range || range->is_exact()) return false;
    const Real low = range->lower();
    const Real high = range->upper();
    // Unlike an affine step, h may reach an end of its range inside the region.
    Program<Real> g(circuit_, {&x, 1}, {&h, 1});
    g.run({&*range, 1});
    if (!g.find(x) || !is_finite(*g.find(x))) return false;
    const Symbol slope = circuit_.derivative(x, h);
    if (!keeps_sign({circuit_, {h}, circuit_.derivative(slope, h)}, low, high, sign)) return false;
    return (keeps_sign({circuit_, {h}, slope}, low, high, sign) && bends(h, 1, depth + 1)) ||
           (keeps_sign({circuit_, {h}, slope}, low, high, -sign) && bends(h, -1, depth + 1));
  }

  /// (Σ c |affine|^p)^(1/p), with c ≥ 0 and p ≥ 1.
  bool is_norm(Symbol x) {
    const auto [sum, exponent, unused] = circuit_[x].operands;
    if (!is(circuit_, x, "sqrt") && !(is(circuit_, x, "^") && circuit_[exponent].constant))
      return false;
    const Real root = is(circuit_, x, "sqrt") ? Real::ratio(1, 2) : circuit_.value<Real>(exponent);
    return certainly_less(0, root) && certainly_less_equal(root, 1) &&
           std::ranges::all_of(terms_of(circuit_, sum), [&](const Summand& term) {
             const auto [base, p, none] = circuit_[term.step].operands;
             if (circuit_[term.step].constant) {
               return certainly_less_equal(0, term.coefficient * circuit_.value<Real>(term.step));
             }
             if (!is(circuit_, term.step, "^") || !circuit_[p].constant ||
                 !certainly_equal(circuit_.value<Real>(p) * root, 1) ||
                 !certainly_less_equal(0, term.coefficient)) {
               return false;
             }
             return is(circuit_, base, "abs") ? is_affine(circuit_[base].operands[0])
                                              : is_affine(base) && (1 / (2 * root)).is_integer();
           });
  }

  /// log Σ c exp(convex), with c > 0.
  bool is_log_sum_exp(Symbol x, int depth) {
    return is(circuit_, x, "log") &&
           std::ranges::all_of(
               terms_of(circuit_, circuit_[x].operands[0]), [&](const Summand& term) {
                 if (circuit_[term.step].constant) {
                   return certainly_less(0, term.coefficient * circuit_.value<Real>(term.step));
                 }
                 return is(circuit_, term.step, "exp") && certainly_less(0, term.coefficient) &&
                        bends(circuit_[term.step].operands[0], 1, depth + 1);
               });
  }

  /// For a function of one affine step.
  bool bends_along(Symbol x, int sign, int pivot) {
    const Symbol u = Symbol::numbered(pivot);
    const auto [low, high] = ends_of(u);
    const Objective f{circuit_, {u}, x};
    Program<Real> program(circuit_, {&x, 1}, f.inputs);
    const Real all = Real::hull(low, high);
    program.run({&all, 1});
    const bool continuous = program.find(x) && is_finite(*program.find(x));
    if (!continuous &&
        (!certainly_less(low, high) || !keeps_sign(f, low, high, 0) ||
         drops_at(f, program, low, 1, sign) || drops_at(f, program, high, -1, sign))) {
      return false;
    }
    return keeps_sign({circuit_, {u}, circuit_.derivative(circuit_.derivative(x, u), u)}, low, high,
                      sign);
  }

  /// 0 times infinity is 0, so a value at an end need not be the limit there.
  static bool drops_at(const Objective& f, Program<Real>& program, const Real& end, int inward,
                       int sign) {
    if (!is_finite(end)) return false;
    program.run({&end, 1});
    const auto there = program.find(f.value);
    if (!there || certainly_equal(*there, sign * Real::infinity())) return false;
    const auto beside = range_near(f, end, end + inward * pow(Real(10), -20));
    return !beside || certainly_less(sign * *there, sign * *beside);
  }

  bool has_convex_hessian(Symbol x) {
    const auto n = std::ssize(F_.inputs);
    std::vector<Symbol> outputs =
        circuit_.derivatives(circuit_.derivatives({&x, 1}, F_.inputs), F_.inputs);
    outputs.push_back(x);
    Program<Real> program(circuit_, outputs, F_.inputs);
    const auto is_convex_on = [&](const std::vector<Real>& box) {
      program.run(box);
      if (!std::ranges::all_of(
              outputs, [&](Symbol y) { return program.find(y) && is_finite(program[y]); })) {
        return false;
      }
      Matrix<Real> H(n, n);
      for (Index i = 0; i < H.size(); ++i) H(i) = program[outputs[i]];
      try {
        return is_positive_semidefinite(H);
      } catch (const Undecided&) {
        return false;
      }
    };
    std::vector<std::vector<Real>> pending{std::vector(n, Real::hull(region_.low, region_.high))};
    for (int count = 0; !pending.empty(); ++count) {
      std::vector<Real> box = std::move(pending.back());
      pending.pop_back();
      if (is_convex_on(box)) continue;
      Real& widest = *std::ranges::max_element(box, std::less(), &Real::width);
      if (count > most_boxes || !is_finite(widest.width())) return false;
      const Real whole = widest;
      for (const Real& end : {whole.lower(), whole.upper()}) {
        widest = Real::hull(end, whole.midpoint());
        pending.push_back(box);
      }
    }
    return true;
  }

  const Objective& F_;
  Circuit& circuit_;
  const Region<Real>& region_;
  std::vector<bool> held_;
  std::map<int, int> pivots_;
  std::map<std::pair<int, int>, bool> bending_;
};

}  // namespace

Real least_on(const Region<Real>& region, std::span<const Real> slopes) {
  Real total = region.body == Body::simplex ? Real::infinity() : 0;
  for (const Real& slope : slopes) {
    if (region.body == Body::box) total += min(slope * region.low, slope * region.high);
    if (region.body == Body::ball) total += square(slope);
    if (region.body == Body::simplex) total = min(total, slope);
  }
  return region.body == Body::ball ? -region.high * sqrt(total) : total;
}

bool has_jump(const Objective& F, const Real& low, const Real& high) {
  const auto may_vanish = [&](Symbol x) {
    Program<Real> program(F.circuit, {&x, 1}, F.inputs);
    program.run(std::vector(F.inputs.size(), Real::hull(low, high)));
    return !certainly_less(0, abs(program.find(x).value_or(0)));
  };
  return std::ranges::any_of(F.circuit.steps_for({&F.value, 1}, F.inputs), [&](Symbol x) {
    const auto [base, exponent, unused] = F.circuit[x].operands;
    return F.circuit[x].function->pointwise->contour == Contour::jumps ||
           (is(F.circuit, x, "^") && !F.circuit[exponent].constant && may_vanish(base) &&
            may_vanish(exponent));
  });
}

bool is_convex(const Objective& F, const Region<Real>& region) {
  const Precision precision(min(Precision::digits(), Precision::default_digits));
  return !has_jump(F, region.low, region.high) && Curvature(F, region).bends(F.value, 1);
}

std::vector<bool> held_at_zero(const Objective& F) {
  std::vector<bool> held(F.inputs.size());
  for (const Symbol x : F.circuit.steps_for({&F.value, 1}, F.inputs)) {
    const auto [p, q, unused] = F.circuit[x].operands;
    const auto input = static_cast<std::size_t>(p.id - F.inputs[0].id);
    if (!is_zero(q) || input >= held.size() || !is(F.circuit, x, "(kl)")) continue;
    held[input] = !F.circuit.is_exact() ||
                  std::ranges::any_of(terms_of(F.circuit, F.value), [&](const Summand& term) {
                    return term.step.id == x.id && certainly_less(0, term.coefficient);
                  });
  }
  return held;
}

}  // namespace lemmacheck::detail::language
