#include <lemmacheck/claim/domains.hpp>

#include <lemmacheck/number/detail/reach.hpp>
#include <lemmacheck/number/detail/spectrum.hpp>
#include <lemmacheck/number/elimination.hpp>

namespace lemmacheck {
namespace {

constexpr Index most_entries = 1'000'000;

bool entry_within(const Block<Real>& block, const Real& x) {
  if (x.is_infinite() || (block.kind == Block<Real>::Kind::integers && !x.is_integer())) {
    return false;
  }
  return (block.low_open ? block.low < x : block.low <= x) &&
         (block.high_open ? x < block.high : x <= block.high);
}

template <ClaimScalar T>
std::string describe_block(const Block<T>& block) {
  const std::string low = to_text(block.low);
  const std::string high = to_text(block.high);
  if (block.kind == Block<T>::Kind::integers) {
    return fmt::format("{}..{}{}", low, high, block.low_open || block.high_open ? " (open)" : "");
  }
  return fmt::format("{}{}, {}{}", block.low_open || !is_finite(block.low) ? '(' : '[', low, high,
                     block.high_open || !is_finite(block.high) ? ')' : ']');
}

/// G Gᵀ, with G free in scale.
template <ClaimScalar T>
Matrix<T> draw_gram(Choices<T>& choices, Index size) {
  const Matrix<T> G = matrices(reals(-infinity<T>(), infinity<T>()), size, size).draw(choices);
  return product<T>(G, G.transpose());
}

}  // namespace

bool detail::block_contains(const Block<Real>& block, const Matrix<Real>& point) {
  if (point.rows() != block.rows || point.cols() != block.columns) return false;
  for (Index i = 0; i < point.rows(); ++i) {
    for (Index j = 0; j < point.cols(); ++j) {
      if (!entry_within(block, point(i, j))) return false;
    }
    if (block.kind == Block<Real>::Kind::distributions && point.row(i).sum() != 1) return false;
  }
  return true;
}

std::string detail::describe_interval(const Block<Real>& block) { return describe_block(block); }
std::string detail::describe_interval(const Block<double>& block) { return describe_block(block); }

Index detail::to_index(const Real& x) {
  if (abs(x) > (Index{1} << 62)) throw TooCostly(x.brief() + " is too large for an Index");
  return x.to_integer();
}

void detail::require_shape(Index rows, Index columns) {
  if (std::min(rows, columns) < 0 || std::max(rows, columns) > most_entries ||
      rows * columns > most_entries) {
    throw InputError(
        fmt::format("an input cannot be {}×{}: sizes start at 0, and the limit is {} entries", rows,
                    columns, most_entries));
  }
}

bool Distributions::contains(const Vector<Real>& p) const {
  return detail::block_contains(rows_of<Real>(1), p.transpose());
}

std::string Distributions::describe() const {
  return fmt::format("{}simplex({})", positive ? "the interior of " : "", size);
}

bool StochasticMatrices::contains(const Matrix<Real>& P) const {
  return detail::block_contains(row.rows_of<Real>(rows), P);
}

std::string StochasticMatrices::describe() const {
  return fmt::format("{} rows from {}", rows, row.describe());
}

Matrix<double> PositiveSemidefinite::draw(Choices<double>& choices) const {
  return draw_gram(choices, size);
}

Matrix<Real> PositiveSemidefinite::draw(Choices<Real>& choices) const {
  return draw_gram(choices, size);
}

bool PositiveSemidefinite::contains(const Matrix<Real>& A) const {
  if (A.rows() != size || A.cols() != size) return false;
  for (Index i = 0; i < size; ++i) {
    for (Index j = 0; j <= i; ++j) {
      if (A(i, j).is_infinite() || A(i, j) != A(j, i)) return false;
    }
  }
  return detail::is_positive_semidefinite(A);
}

std::string PositiveSemidefinite::describe() const { return fmt::format("psd({})", size); }

}  // namespace lemmacheck
