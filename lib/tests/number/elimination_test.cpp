#include <gtest/gtest.h>

#include <boost/multiprecision/cpp_bin_float.hpp>
#include <boost/multiprecision/eigen.hpp>
#include <boost/multiprecision/gmp.hpp>
#include <boost/multiprecision/mpfr.hpp>

#include <lemmacheck/number/elimination.hpp>

namespace lemmacheck {
namespace {

namespace mp = boost::multiprecision;

template <Field T>
Matrix<T> hilbert(Index n) {
  Matrix<T> H(n, n);
  for (Index i = 0; i < n * n; ++i) H(i) = ratio<T>(1, 1 + i / n + i % n);
  return H;
}

/// Equal, or as near as a scalar that rounds can be expected to come.
template <Field T>
bool agree(const Matrix<T>& A, const Matrix<T>& B) {
  const T allowed = Rounded<T> ? T(working_epsilon<T>() * 1'000'000) : T(0);
  for (Index i = 0; i < A.size(); ++i) {
    if (T(abs(A(i) - B(i))) > allowed) return false;
  }
  return A.rows() == B.rows() && A.cols() == B.cols();
}

template <Field T>
class Elimination : public testing::Test {};
using Scalars =
    testing::Types<double, mp::cpp_bin_float_50, mp::mpfr_float_100, Real, mp::mpq_rational>;
TYPED_TEST_SUITE(Elimination, Scalars);

TYPED_TEST(Elimination, InvertsAndPseudoInverts) {
  using T = TypeParam;
  const Matrix<T> H = hilbert<T>(3);
  EXPECT_TRUE(agree<T>(product(H, inverse(H)), Matrix<T>::Identity(3, 3)));
  EXPECT_NEAR(to_double(determinant(H)), 1.0 / 2160, 1e-16);

  Matrix<T> A(3, 4);
  for (Index i = 0; i < A.size(); ++i) A(i) = T(static_cast<int>(i));
  const Matrix<T> plus = pseudo_inverse(A);
  const Matrix<T> left = product(A, plus);
  const Matrix<T> right = product(plus, A);
  EXPECT_EQ(rank(A), 2);
  EXPECT_TRUE(agree(product(left, A), A) && agree(product(right, plus), plus));
  EXPECT_TRUE(agree<T>(left, left.transpose()) && agree<T>(right, right.transpose()));
}

TEST(EliminationInReal, AcceptsTiedEnclosuresAndNeverGuessesARank) {
  const Real e = exp(Real(1));
  const Real det = determinant<Real>(hilbert<Real>(3) * e);
  EXPECT_LT(abs(det - pow(e, 3) / 2160), Real::parse("1e-45"));

  const Matrix<Real> singular = Matrix<Real>::Constant(2, 2, e);
  EXPECT_THROW(inverse(singular), Undecided);
  EXPECT_LT(abs(determinant(singular)), Real::parse("1e-45"));
  EXPECT_THROW(inverse<Real>(Matrix<Real>::Ones(2, 2)), Undefined);
}

}  // namespace
}  // namespace lemmacheck
