#pragma once

#include <mpfi.h>

#include <boost/multiprecision/gmp.hpp>
#include <optional>
#include <variant>

#include <lemmacheck/number/detail/reach.hpp>

namespace lemmacheck::detail {

using BigRational = boost::multiprecision::backends::gmp_rational;

/// Owns an MPFI interval. Boost's own wrapper is unsound for verdicts: it calls intervals with the
/// same ends equal, and its conversion from a rational does not enclose.
class Enclosure {
 public:
  Enclosure();
  Enclosure(const Enclosure&) = delete;
  Enclosure& operator=(const Enclosure&) = delete;
  ~Enclosure() { mpfi_clear(value_); }

  mpfi_ptr get() { return value_; }
  mpfi_srcptr get() const { return value_; }

 private:
  mpfi_t value_;
};

struct Expression;
struct Formula;

struct RealStorage {
  template <class Kind>
  explicit RealStorage(std::in_place_type_t<Kind> kind) : value(kind) {}
  std::variant<BigRational, Enclosure> value;
  /// Of an enclosure with an end at zero: the value is not that end, as exp(-1e30) is not.
  bool nonzero = false;
  std::shared_ptr<const Formula> formula;
  std::shared_ptr<const Expression> expression;
};

struct RealAccess {
  static bool is_small(const Real& x) { return x.storage_ == nullptr; }
  static std::int64_t numerator(const Real& x) { return x.numerator_; }
  static std::int64_t denominator(const Real& x) { return x.denominator_; }

  template <class Kind>
  static const Kind* stored(const Real& x) {
    return x.storage_ ? std::get_if<Kind>(&x.storage_->value) : nullptr;
  }

  static const RealStorage* storage(const Real& x) { return x.storage_.get(); }
  static const Formula* formula(const Real& x) {
    return x.storage_ ? x.storage_->formula.get() : nullptr;
  }

  static Real small(std::int64_t numerator, std::int64_t denominator) {
    Real x;
    x.numerator_ = numerator;
    x.denominator_ = denominator;
    return x;
  }

  static Real from(std::shared_ptr<const RealStorage> storage) {
    Real x;
    x.storage_ = std::move(storage);
    return x;
  }
};

/// A finite exact `Real` as GMP reads it. It must not outlive `x`.
class AsRational {
 public:
  explicit AsRational(const Real& x);
  AsRational(const AsRational&) = delete;
  AsRational& operator=(const AsRational&) = delete;
  mpq_srcptr get() const { return view_; }
  long bits() const;

 private:
  mp_limb_t numerator_ = 0;
  mp_limb_t denominator_ = 1;
  mpq_t small_{};
  mpq_srcptr view_;
};

/// A finite `Real` as MPFI reads it. It must not outlive `x`.
class AsEnclosure {
 public:
  explicit AsEnclosure(const Real& x);
  mpfi_srcptr get() const { return view_; }
  mpfr_srcptr low() const { return &view_->left; }
  mpfr_srcptr high() const { return &view_->right; }

 private:
  std::optional<Enclosure> converted_;
  mpfi_srcptr view_;
};

/// The size in bits past which arithmetic on rationals gives enclosures.
inline long largest_exact_bits() {
  return std::max(24 * Precision::bits(), KeepExact::active() ? 1L << 21 : 0);
}

/// Charges `base + per_square * limbs²` for an operation at the working precision.
inline void charge_enclosure(std::uint64_t base, std::uint64_t per_square) {
  const auto limbs = static_cast<std::uint64_t>(Precision::bits()) / 64 + 1;
  charge_work(base + per_square * limbs * limbs);
}

Real finish_rational(std::shared_ptr<RealStorage> storage);
Real finish_enclosure(std::shared_ptr<RealStorage> storage);

/// The rational that `fill` writes in lowest terms.
Real make_rational(std::invocable<mpq_ptr> auto fill) {
  auto storage = std::make_shared<RealStorage>(std::in_place_type<BigRational>);
  fill(std::get<BigRational>(storage->value).data());
  return finish_rational(std::move(storage));
}

/// The enclosure that `fill` writes.
Real make_enclosure(std::invocable<mpfi_ptr> auto fill) {
  auto storage = std::make_shared<RealStorage>(std::in_place_type<Enclosure>);
  fill(std::get<Enclosure>(storage->value).get());
  return finish_enclosure(std::move(storage));
}

/// A copy of the enclosure `x`, to which `add` adds what else is known of the value.
Real annotated(const Real& x, std::invocable<RealStorage&> auto add) {
  charge_work(200);
  auto storage = std::make_shared<RealStorage>(std::in_place_type<Enclosure>);
  mpfi_set(std::get<Enclosure>(storage->value).get(), AsEnclosure(x).get());
  storage->nonzero = RealAccess::storage(x)->nonzero;
  storage->formula = RealAccess::storage(x)->formula;
  storage->expression = RealAccess::storage(x)->expression;
  add(*storage);
  return RealAccess::from(std::move(storage));
}

bool ends_at_zero(const Real& x);
bool certainly_nonzero(const Real& x);

/// `x`, marked as not zero if it has an end there and `is_nonzero()` says so.
Real nonzero_if(Real x, std::predicate auto is_nonzero) {
  if (!ends_at_zero(x) || !is_nonzero()) return x;
  return annotated(x, [](RealStorage& storage) { storage.nonzero = true; });
}

}  // namespace lemmacheck::detail
