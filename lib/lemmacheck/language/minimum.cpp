// Encloses the minimisers of a convex function from its optimality conditions.
//
// Take a box B around a candidate c in the region D. If no minimiser of F over B ∩ D lies on a face
// of B that cuts through D, then by convexity the minimisers over D are those over B ∩ D. Each
// coordinate is kept off those faces in one of three ways:
//   resting  it is on a bound, and on all of B the slope presses it there;
//   fenced   on each face the slope points back into B, which also serves at a kink;
//   curved   for these together, with the others fixed, F(c + d) - F(c) ≥ g·d + dᵀHd/2. If
//            H ⪰ m S² on B for a diagonal S, a minimiser has |Sd| ≤ 2 |S⁻¹g| / m.
// On a sphere the same holds of F + λ(|x|² - r²)/2, which is F at c and at most F in the ball, but
// then every coordinate must be curved.
#include <lemmacheck/language/detail/bracket.hpp>
#include <lemmacheck/language/detail/descent.hpp>
#include <lemmacheck/number/detail/spectrum.hpp>

namespace lemmacheck::detail::language {
namespace {

constexpr int most_inflations = 40;

bool is_positive(const std::optional<Real>& x) { return x && certainly_less(0, *x); }

Real norm_of(std::span<const Real> x) {
  Real squares;
  for (const Real& y : x) squares += square(y);
  return sqrt(squares);
}

class Certifier {
 public:
  Certifier(Slopes<Real>& slopes, const Region<Real>& region, const std::vector<Real>& candidate)
      : slopes_(slopes), region_(region), centre_(candidate), coordinates_(candidate.size()) {
    const bool on_sphere = certainly_less(0, slopes.lambda);
    for (Index i = 0; i < slopes.size(); ++i) {
      Coordinate& own = coordinates_[i];
      own.bound = slopes.is_held(i) || region.body == Body::ball ? 0
                  : candidate[i] == settled(region.low)          ? -1
                  : candidate[i] == settled(region.high)         ? 1
                                                                 : 0;
      centre_[i] = own.bound < 0 ? region.low : own.bound > 0 ? region.high : candidate[i];
      if (region.body != Body::ball) centre_[i] = clipped(centre_[i]);
      size_ = max(size_, abs(candidate[i]));
    }
    if (region.body == Body::ball && size_ > 0) {
      const Real scale = region.high / norm_of(candidate);
      for (Real& y : centre_) y *= on_sphere ? scale : min(scale, 1);
    }
    if (size_ == 0) size_ = is_finite(region.high) ? abs(region.high).upper() : 1;
    if (!complete(centre_)) throw Undecided("no minimiser was found in the simplex");
  }

  const std::vector<Real>& centre() const { return centre_; }

  /// Ties that cancel at the centre do not cancel in intervals, and then fences fail.
  std::optional<std::vector<Real>> enclosure() {
    const auto box = inflated(true);
    return box || coordinates_.size() < 2 ? box : inflated(false);
  }

 private:
  std::optional<std::vector<Real>> inflated(bool fence_the_stiff) {
    const bool may_fence =
        region_.body != Body::ball ||
        certainly_less(norm_of(centre_), region_.high * Real::ratio(999'999, 1'000'000));
    assign_roles(may_fence, fence_the_stiff);
    for (round_ = 0; round_ < most_inflations; ++round_) {
      std::vector<Real> box = centre_;
      for (Index i = 0; i < slopes_.size(); ++i) box[i] = around(i, coordinates_[i].radius);
      if (!complete(box, true)) break;
      if (region_.body == Body::ball && may_fence && !certainly_less(norm_of(box), region_.high))
        break;
      bool certain = check_slopes(box);
      if (!check_curved(box, may_fence, certain)) break;
      if (!certain) continue;
      complete(box);
      for (Real& y : box) y = clipped(y);
      return box;
    }
    return std::nullopt;
  }

  enum class Role { fixed, resting, fenced, curved };

  struct Coordinate {
    Role role = Role::fixed;
    int bound = 0;  ///< The side of the one that the candidate is on.
    Real radius{};
    std::optional<Real> bend{};  ///< At the centre, if it is positive.
  };

  Real clipped(const Real& y) const { return max(region_.low, min(y, region_.high)); }
  Real around(Index i, const Real& radius) const {
    return clipped(centre_[i] + Real::hull(-radius, radius));
  }

  /// On the simplex, the anchor takes what the others leave. False if that may be too little.
  bool complete(std::vector<Real>& x, bool strictly = false) const {
    if (slopes_.anchor == none) return true;
    Real rest = 1;
    for (Index i = 0; i < slopes_.size(); ++i) rest -= i == slopes_.anchor ? Real() : x[i];
    x[slopes_.anchor] = rest;
    return strictly ? certainly_less(0, rest) : certainly_less_equal(0, rest);
  }

  /// A coordinate whose own curvature dwarfs its ties to the others is fenced, so that a weight of
  /// e^-1000 is enclosed to a share of its own size.
  void assign_roles(bool may_fence, bool fence_the_stiff) {
    slopes_.take_gradient(centre_);
    slopes_.take_hessian(centre_);
    for (Index i = 0; i < slopes_.size(); ++i) {
      Coordinate& own = coordinates_[i];
      if (i == slopes_.anchor || slopes_.is_held(i)) continue;
      const std::optional<Real> slope = slopes_.slope(i);
      const std::optional<Real> bend = slopes_.bend(i, i);
      bool stiff = fence_the_stiff;
      for (Index j = 0; j < slopes_.size() && bend; ++j) {
        const auto tie =
            j == i || j == slopes_.anchor || slopes_.is_held(j) ? Real() : slopes_.bend(i, j);
        stiff = stiff && (!tie || certainly_less_equal(100'000'000 * abs(*tie), *bend));
      }
      own.role = own.bound != 0 && slope && is_positive(-own.bound * *slope) ? Role::resting
                 : may_fence && (stiff || !is_positive(bend))                ? Role::fenced
                                                                             : Role::curved;
      const Real scale =
          own.role == Role::fenced && !certainly_equal(centre_[i], 0) ? abs(centre_[i]) : size_;
      own.radius = settled(max(16 * working_epsilon<Real>() * scale, 4 * centre_[i].width()));
      own.bend = is_positive(bend) ? bend : std::nullopt;
    }
  }

  void widen(Coordinate& own, const std::optional<Real>& slope) const {
    Real wider = own.radius * pow(Real(256), 1 + round_ * round_ / 16);
    // Newton's guess at what is needed, unless it is so far that there must be a kink.
    if (slope && is_finite(*slope) && own.bend) {
      const Real guess = settled(8 * abs(*slope).upper() / *own.bend);
      if (certainly_less(guess, size_ / 1'000'000)) wider = max(guess, 4 * own.radius);
    }
    own.radius = settled(wider);
  }

  /// Whether every resting and fenced coordinate is as its role says. It adjusts those that are
  /// not.
  bool check_slopes(const std::vector<Real>& box) {
    bool certain = true;
    for (Index i = 0; i < slopes_.size(); ++i) {
      Coordinate& own = coordinates_[i];
      if (own.role == Role::resting) {
        slopes_.take_gradient(box);
        const std::optional<Real> slope = slopes_.slope(i);
        if (slope && is_positive(-own.bound * *slope)) continue;
        own.role = own.bend ? Role::curved : Role::fenced;
        certain = false;
      }
      for (const int side : {-1, 1}) {
        const Real& bound = side < 0 ? region_.low : region_.high;
        const Real wall = centre_[i] + side * own.radius;
        if (own.role != Role::fenced || certainly_less_equal(0, side * (wall - bound))) continue;
        std::vector<Real> face = box;
        face[i] = clipped(wall);
        complete(face);
        slopes_.take_gradient(face);
        const std::optional<Real> slope = slopes_.slope(i);
        if (slope && is_positive(side * *slope)) continue;
        widen(own, slope);
        certain = false;
        break;
      }
    }
    return certain;
  }

  /// Narrows the box in the curved and the resting coordinates, or widens those that need it.
  /// False if there is no hope.
  bool check_curved(std::vector<Real>& box, bool may_fence, bool& certain) {
    std::vector<Index> curved;
    slopes_.take_hessian(box);
    for (Index i = 0; i < slopes_.size(); ++i) {
      Coordinate& own = coordinates_[i];
      if (own.role == Role::curved && !(own.bend && slopes_.bend(i, i))) {
        if (!may_fence) return false;
        own.role = Role::fenced;
        certain = false;
      }
      if (own.role == Role::curved) curved.push_back(i);
      if (own.role == Role::curved || own.role == Role::resting) box[i] = centre_[i];
    }
    if (curved.empty()) return true;
    std::vector<Real> S;
    for (const Index i : curved) S.push_back(settled(sqrt(*coordinates_[i].bend)));
    const std::optional<Real> m = least_curvature(curved, S);
    if (!m) return false;
    complete(box);
    slopes_.take_gradient(box);
    std::vector<Real> residual;
    for (std::size_t k = 0; k < curved.size(); ++k) {
      const std::optional<Real> slope = slopes_.slope(curved[k]);
      if (!slope || !is_finite(*slope)) return false;
      residual.push_back(*slope / S[k]);
    }
    const Real reach = 2 * norm_of(residual) / *m;
    for (std::size_t k = 0; k < curved.size(); ++k) {
      const Real needed = reach / S[k];
      Real& radius = coordinates_[curved[k]].radius;
      box[curved[k]] = around(curved[k], needed);
      if (certainly_less(needed, radius)) continue;
      radius = settled(4 * needed.upper());
      certain = false;
    }
    return true;
  }

  /// An m > 0 with H ⪰ m S², for the Hessian last taken.
  std::optional<Real> least_curvature(const std::vector<Index>& curved,
                                      const std::vector<Real>& S) const {
    const Precision precision(min(Precision::digits(), Precision::default_digits));
    const Index n = std::ssize(curved);
    Matrix<Real> H(n, n);
    for (Index i = 0; i < H.size(); ++i) {
      const std::optional<Real> bend = slopes_.bend(curved[i % n], curved[i / n]);
      if (!bend) return std::nullopt;
      H(i) = *bend / (S[i % n] * S[i / n]);
    }
    for (Real m = Real::ratio(1, 4); m > pow(Real(10), -30); m *= m) {
      Matrix<Real> shifted = H;
      for (Index i = 0; i < n; ++i) shifted(i, i) -= m;
      try {
        if (is_positive_semidefinite(shifted)) return m;
      } catch (const Undecided&) {  // A smaller m leaves more room.
      }
    }
    return std::nullopt;
  }

  Slopes<Real>& slopes_;
  const Region<Real>& region_;
  std::vector<Real> centre_;
  std::vector<Coordinate> coordinates_;
  Real size_;
  int round_ = 0;
};

std::vector<Real> candidate(const Derivatives& derivatives, Slopes<Real>& slopes,
                            const Region<Real>& region) {
  const Region<double> rounded{region.body, region.low.to_double(), region.high.to_double()};
  const Region<Real> narrow{region.body, settled(region.low), settled(region.high)};
  Slopes<double> quick(derivatives);
  std::vector<double> start;
  descend(quick, rounded, start);
  std::vector<Real> x;
  if (std::ranges::all_of(start, is_finite<double>) && is_finite(quick.lambda)) {
    slopes.lambda = settled(Real::exactly(quick.lambda));
    for (const double y : start) {
      x.push_back(y <= rounded.low    ? narrow.low
                  : y >= rounded.high ? narrow.high
                                      : settled(Real::exactly(y)));
    }
  }
  descend(slopes, narrow, x);
  return x;
}

}  // namespace

Minimum<Real> minimum(const Objective& F, const Region<Real>& region) {
  if (!is_convex(F, region)) {
    throw Unestablished(
        "the function that is optimised could not be shown to be defined, and convex for a "
        "minimum or concave for a maximum");
  }
  const Derivatives derivatives(F);
  Slopes<Real> slopes(derivatives);
  Certifier certifier(slopes, region, candidate(derivatives, slopes, region));
  const std::optional<std::vector<Real>> enclosure = certifier.enclosure();
  Minimum<Real> found{
      enclosure.value_or(std::vector(F.inputs.size(), Real::hull(region.low, region.high))), {}};
  if (std::ranges::any_of(found.point, [](const Real& y) { return !is_finite(y.width()); })) {
    throw Unestablished("no optimum was found, and there may be none");
  }

  // F lies above its tangent at c, on the region and on the enclosure.
  const std::vector<Real>& c = certifier.centre();
  slopes.anchor = none;
  slopes.lambda = 0;
  const std::optional<Real> at_centre = slopes.value(c);
  slopes.take_gradient(c);
  std::vector<Real> gradient;
  Real on_enclosure;
  Real at_c;
  for (Index i = 0; i < slopes.size(); ++i) {
    const std::optional<Real> slope = slopes.slope(i);
    if (slopes.is_held(i) && certainly_equal(c[i], 0)) {
      found.point[i] = 0;
      continue;
    }
    if (!at_centre || !is_finite(*at_centre) || !slope || !is_finite(*slope)) {
      throw Undecided(
          "the optimum could not be enclosed: the function or its slope is infinite there");
    }
    gradient.push_back(*slope);
    on_enclosure += *slope * (found.point[i] - c[i]);
    at_c += *slope * c[i];
  }
  const Real drop = is_finite(region.high - region.low)
                        ? max(on_enclosure, least_on(region, gradient) - at_c)
                        : on_enclosure;
  found.value = at_centre.value() + Real::hull(min(drop, 0), 0);
  return found;
}

}  // namespace lemmacheck::detail::language
