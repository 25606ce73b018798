// The rows for functions of whole arrays. Each is written once, for every scalar.
#include <lemmacheck/language/detail/kernels.hpp>
#include <lemmacheck/language/detail/lottery.hpp>
#include <lemmacheck/language/detail/matrices.hpp>
#include <lemmacheck/language/detail/shapes.hpp>

namespace lemmacheck::detail::language {
namespace {

/// The operands of one use of a function, and room for its value.
template <Number T>
struct Call {
  Evaluator<T>& values;
  Cell<T>& cell;

  std::string_view place() const { return cell.node->text; }
  NodeId operand(int i) const { return cell.node->operands[i]; }
  int axes(int i) const { return values.script()[operand(i)].axes(); }
  Index size(int i) const { return values.size(operand(i)); }

  /// Reading it costs `cost` for each entry.
  View<T> array(int i, Index cost = 1) const {
    const View<T> x = values.array(*cell.operands[i]);
    values.spend(cost * x.size(), place());
    return x;
  }
  View<T> square_matrix(int i) const {
    const View<T> A = array(i, 0);
    require_square(values, A, place());
    return A;
  }
  Paired<T> both(Index cost = 1) const {
    const Paired<T> x = values.pair(operand(0), operand(1), place());
    values.spend(cost * x.shape.size(), place());
    return x;
  }

  Grid<T> make(Index rows, Index columns) const {
    return values.make(cell, rows, columns, place());
  }
  void fill(Index rows, Index columns, const std::invocable<Index, Index> auto& entry) const {
    const Grid<T> out = make(rows, columns);
    for (Index i = 0; i < rows; ++i) {
      for (Index j = 0; j < columns; ++j) out(i, j) = T(entry(i, j));
    }
  }
  T sum(Index count, const std::invocable<Index> auto& term) const {
    T total(0);
    for (Index i = 0; i < count; ++i) total += term(i);
    return total;
  }
};

/// `Value` returns a number, or makes an array.
template <class Value>
  requires std::invocable<Value, Call<double>>
Function row(std::string_view spellings, ShapeRule shape, Notation notation, Value,
             std::string_view joins = {}) {
  const auto kernel = []<Number T>(Evaluator<T>& values, Cell<T>& cell) {
    if constexpr (std::is_void_v<std::invoke_result_t<Value, Call<T>>>) {
      Value()(Call<T>{values, cell});
    } else {
      cell.number = T(Value()(Call<T>{values, cell}));
    }
  };
  return {.spellings = spellings,
          .shape = shape,
          .notation = notation,
          .kernels = {kernel, kernel, kernel},
          .joins = joins};
}

template <Number T>
T extreme(View<T> x, bool largest) {
  if (x.size() == 0) throw Undefined("min and max need at least one term");
  T best = x[0];
  for (Index i = 1; i < x.size(); ++i) best = largest ? greatest(best, x[i]) : least(best, x[i]);
  return best;
}

template <Number T>
T sum_of_squares(Call<T> c, View<T> x) {
  return c.sum(x.size(), [&](Index i) { return square(x[i]); });
}

template <Number T>
T dot_product(Call<T> c) {
  const Paired<T> x = c.both();
  return c.sum(x.shape.size(), [&](Index i) { return times(x.left(i), x.right(i)); });
}

template <Number T>
T quadratic_form(Call<T> c) {
  const View<T> x = c.array(0);
  const View<T> A = c.square_matrix(1);
  if (A.rows != x.rows) {
    c.values.misfit(
        c.place(), fmt::format("shapes do not match: {} and {}", size_text(x, 1), size_text(A, 2)));
  }
  c.values.spend(A.size(), c.place());
  return c.sum(x.rows, [&](Index i) {
    return times(x[i], c.sum(x.rows, [&](Index j) { return times(A(i, j), x[j]); }));
  });
}

/// A root and its square, which must be defined, are skipped where they certainly are.
template <Number T>
T squared_weighted_norm(Call<T> c) {
  const T form = quadratic_form(c);
  bool nonnegative = false;
  if constexpr (std::same_as<T, Symbol>) {
    nonnegative = is_constant_and_positive(c.cell.operands[1]->view);
  } else {
    nonnegative = certainly_less_equal(T(0), form);
  }
  return nonnegative ? form : square(sqrt(form));
}

template <Number T>
T norm_of_order(Call<T> c) {
  const View<T> x = c.array(0, 4);
  const T& p = c.array(1)[0];
  T largest(0);
  bool is_one = false;
  if constexpr (std::same_as<T, Symbol>) {
    if (!Circuit::latest()[p].constant)
      throw Opaque("the order of a norm depends on it", c.place());
    if (Circuit::latest().truth(apply("(<=)", 1, p)) != true)
      throw Undecided("the order may be below 1");
    is_one = p.id == 1;
  } else {
    if (!(p >= 1)) throw Undefined("the order of a norm must be at least 1");
    is_one = certainly_equal(p, T(1));
  }
  if (is_one || x.size() < 2) return c.sum(x.size(), [&](Index i) { return abs(x[i]); });
  if (is_infinity(p)) {
    for (const T& entry : x) largest = greatest(largest, abs(entry));
    return largest;
  }
  return raised(c.sum(x.size(), [&](Index i) { return raised(abs(x[i]), p); }), over(T(1), p));
}

template <Number T>
void matrix_product(Call<T> c) {
  const View<T> a = c.array(0, 0);
  const View<T> b = c.array(1, 0);
  const bool left_is_row = c.axes(0) == 1;
  const Index rows = left_is_row ? 1 : a.rows;
  const Index inner = left_is_row ? a.rows : a.columns;
  if (inner != b.rows) {
    c.values.misfit(c.place(), fmt::format("shapes do not match: cannot multiply {} by {}",
                                           size_text(a, c.axes(0)), size_text(b, c.axes(1))));
  }
  const Grid<T> out = c.make(left_is_row ? b.columns : rows, left_is_row ? 1 : b.columns);
  for (Index i = 0; i < rows; ++i) {
    c.values.spend(b.size() / 2, c.place());
    for (Index j = 0; j < b.columns; ++j) {
      out[i * b.columns + j] =
          c.sum(inner, [&](Index k) { return times(a[i * inner + k], b(k, j)); });
    }
  }
}

template <Number T>
void softmax(Call<T> c) {
  const View<T> x = c.array(0, 6);
  // Any shift gives the same weights. This one keeps them in range, and equal entries exact.
  T shift(0);
  if constexpr (!std::same_as<T, Symbol>) {
    if (x.size() > 0) shift = midpoint(extreme(x, true));
  } else if (c.values.lottery != nullptr && x.size() > 0) {
    shift = extreme(x, true);
  }
  const Grid<T> out = c.make(x.rows, 1);
  const T total = c.sum(x.rows, [&](Index i) { return out[i] = exp(x[i] - shift); });
  for (T& weight : out) {
    weight = over(weight, total);
    if constexpr (std::same_as<T, Real>) weight = min(weight, 1);
    if constexpr (std::same_as<T, Symbol>) Circuit::latest().note_share(weight);
  }
}

template <Number T>
void one_hot(Call<T> c) {
  const Index size = c.size(1);
  if constexpr (std::same_as<T, Symbol>) {
    if (const auto hot = random_value(c.values, c.operand(0))) {
      Lottery& lottery = *c.values.lottery;
      const Symbol is_inside = lottery.select(*hot, 1, size, [](Index) { return Symbol(1); });
      return c.fill(size, 1,
                    [&](Index i, Index) { return is_inside * lottery.is_at(*hot, i + 1); });
    }
  }
  const Index hot = c.values.position(c.operand(0), size);
  c.fill(size, 1, [&](Index i, Index) { return i == hot ? 1 : 0; });
}

template <Number T>
T largest_eigenvalue(Call<T> c, View<T> A) {
  std::vector<T> negative;
  for (const T& entry : A) negative.push_back(-entry);
  return -least_eigenvalue_of<T>(c.values, {negative.data(), A.rows, A.columns}, c.place());
}

template <Number T>
T largest_singular_value(Call<T> c) {
  const View<T> A = c.array(0);
  const bool tall = A.rows >= A.columns;
  const Index n = min(A.rows, A.columns);
  if (n == 0) return T(0);
  c.values.spend_on_elimination(n, c.place());
  c.values.spend(n * A.size(), c.place());
  std::vector<T> gram;
  for (Index i = 0; i < n * n; ++i) {
    gram.push_back(c.sum(max(A.rows, A.columns), [&](Index k) {
      return tall ? times(A(k, i / n), A(k, i % n)) : times(A(i / n, k), A(i % n, k));
    }));
  }
  return sqrt(greatest(T(0), largest_eigenvalue<T>(c, {gram.data(), n, n})));
}

Sizes alike_to_a_number(Script& script, const Node& node) {
  entry_by_entry(script, node);
  return {};
}

NodeId size_of(const Script& script, const Node& node, int operand, int axis) {
  return script[node.operands[operand]].sizes[axis];
}

Sizes of_last_operand(Script& /*script*/, const Node& node) { return {node.operands.back()}; }

Sizes of_product(Script& script, const Node& node) {
  Sizes sizes = script[node.operands[0]].sizes;
  const Sizes& right = script[node.operands[1]].sizes;
  require_same_size(script, sizes.back(), right[0], node.text);
  sizes.pop_back();
  sizes.insert(sizes.end(), right.begin() + 1, right.end());
  return sizes;
}

constexpr std::string_view no_other_norm =
    "norm(A) is the Frobenius norm, and opnorm(A) the largest singular value";

using enum Binding;

}  // namespace

std::vector<Function> array_functions() {
  return {
      // From an array to a number.
      row(
          "sum", {"*"}, {},
          [](auto c) {
            const auto x = c.array(0);
            return c.sum(x.size(), [&](Index i) { return x[i]; });
          },
          "+"),
      row(
          "prod", {"*"}, {},
          []<Number T>(Call<T> c) {
            T total(1);
            for (const T& x : c.array(0)) total = times(total, x);
            return total;
          },
          "*"),
      row(
          "min", {"*"}, {R"(\min\left(#0\right))"},
          [](auto c) { return extreme(c.array(0), false); }, "min"),
      row(
          "max", {"*"}, {R"(\max\left(#0\right))"},
          [](auto c) { return extreme(c.array(0), true); }, "max"),
      row("argmin", {"v"}, {},
          [](auto c) { return first_best(c.values, c.array(0), false, c.place()); }),
      row("argmax", {"v"}, {},
          [](auto c) { return first_best(c.values, c.array(0), true, c.place()); }),
      row("rows len", {"a"}, {}, [](auto c) { return c.array(0, 0).rows; }),
      row("columns", {"m"}, {}, [](auto c) { return c.array(0, 0).columns; }),
      row("dot", {"vv", alike_to_a_number, "for matrices write A @ B, and for numbers a * b"},
          {R"(\left\langle #0, #1\right\rangle )"}, [](auto c) { return dot_product(c); }),
      row("norm", {"*"}, {R"(\left\|#0\right\|_2)", power},
          [](auto c) {
            const auto x = c.array(0);
            return x.size() == 1 ? abs(x[0]) : sqrt(sum_of_squares(c, x));
          }),
      row("norm", {"on", nullptr, no_other_norm}, {R"(\left\|#0\right\|_{#1})", power},
          [](auto c) { return norm_of_order(c); }),
      row("norm", {"vs", nullptr, no_other_norm}, {R"(\left\|#0\right\|_{#1})", power},
          [](auto c) { return sqrt(quadratic_form(c)); }),
      // Squared norms take no root, so they are exact on rationals and smooth at 0.
      row("(norm^2)", {"*"}, {R"(\left\|#0\right\|_2^2)", power, "norm(#0)^2", power},
          [](auto c) { return sum_of_squares(c, c.array(0)); }),
      row("(norm^2)", {"vs"}, {R"(\left\|#0\right\|_{#1}^2)", power, "norm(#0, #1)^2", power},
          [](auto c) { return squared_weighted_norm(c); }),
      row("kl", {"nn"}, {R"(\mathrm{kl}\left(#0, #1\right))"},
          []<Number T>(Call<T> c) {
            const Paired<T> x = c.both(8);
            return kl_term(x.left(0), x.right(0)) + kl_term(T(1) - x.left(0), T(1) - x.right(0));
          }),
      row("kl", {"**", alike_to_a_number}, {R"(\mathrm{KL}\left(#0 \,\middle\|\, #1\right))"},
          [](auto c) {
            const auto x = c.both(4);
            return c.sum(x.shape.size(), [&](Index i) { return kl_term(x.left(i), x.right(i)); });
          }),
      row("entropy", {"a", nullptr, "for a coin write entropy([p, 1 - p])"},
          {R"(H\left(#0\right))"},
          []<Number T>(Call<T> c) {
            const View<T> p = c.array(0, 4);
            return -c.sum(p.size(), [&](Index i) { return kl_term(p[i], T(1)); });
          }),
      row("trace", {"s"}, {R"(\operatorname{tr}\left(#0\right))"},
          [](auto c) {
            const auto A = c.square_matrix(0);
            c.values.spend(A.rows, c.place());
            return c.sum(A.rows, [&](Index i) { return A(i, i); });
          }),
      row("det", {"s"}, {R"(\det\left(#0\right))"},
          [](auto c) { return determinant_of(c.values, c.array(0), c.place()); }),
      row("eigmin", {"s"}, {R"(\lambda_{\min}\left(#0\right))"},
          [](auto c) { return least_eigenvalue_of(c.values, c.array(0), c.place()); }),
      row("eigmax", {"s"}, {R"(\lambda_{\max}\left(#0\right))"},
          [](auto c) { return largest_eigenvalue(c, c.array(0)); }),
      row("opnorm", {"m"}, {R"(\left\|#0\right\|_{\mathrm{op}})", power},
          [](auto c) { return largest_singular_value(c); }),

      // Products.
      row("@", {"vv", alike_to_a_number}, {"{#a0}^\\top #w1", product, "#p0 @ #w1", product},
          [](auto c) { return dot_product(c); }),
      row("@", {"vm", of_product}, {"{#a0}^\\top #w1", product, "#p0 @ #w1", product},
          [](auto c) { matrix_product(c); }),
      row("@", {"aa", of_product, "to multiply by a number, write *"},
          {"#w0\\, #w1", product, "#p0 @ #w1", product}, [](auto c) { matrix_product(c); }),
      row("outer",
          {"vv", [](Script& s,
                    const Node& n) { return Sizes{size_of(s, n, 0, 0), size_of(s, n, 1, 0)}; }},
          {"#w0 {#a1}^\\top ", product},
          [](auto c) {
            const auto x = c.array(0, 0);
            const auto y = c.array(1, 0);
            c.fill(x.rows, y.rows, [&](Index i, Index j) { return times(x[i], y[j]); });
          }),

      // From an array to an array.
      row("inv", {"s", like_first}, {"{#a0}^{-1}", power},
          [](auto c) { invert(c.values, c.square_matrix(0), c.cell); }),
      row("transpose",
          {"m",
           [](Script& s, const Node& n) { return Sizes{size_of(s, n, 0, 1), size_of(s, n, 0, 0)}; },
           "a vector is neither row nor column: write x @ A @ x, or outer(x, y)"},
          {"{#a0}^\\top ", power},
          [](auto c) {
            const auto A = c.array(0, 0);
            c.fill(A.columns, A.rows, [&](Index i, Index j) { return A(j, i); });
          }),
      row("diag", {"v", [](Script& s, const Node& n) { return Sizes(2, size_of(s, n, 0, 0)); }}, {},
          []<Number T>(Call<T> c) {
            const View<T> x = c.array(0, 0);
            c.fill(x.rows, x.rows, [&](Index i, Index j) { return i == j ? x[i] : T(0); });
          }),
      row("diag", {"s", [](Script& s, const Node& n) { return Sizes{size_of(s, n, 0, 0)}; }}, {},
          [](auto c) {
            const auto A = c.square_matrix(0);
            c.fill(A.rows, 1, [&](Index i, Index) { return A(i, i); });
          }),
      row("cumsum", {"v", like_first}, {},
          []<Number T>(Call<T> c) {
            const View<T> x = c.array(0, 0);
            T total(0);
            c.fill(x.rows, 1, [&](Index i, Index) { return total += x[i]; });
          }),
      row("softmax", {"v", like_first}, {}, [](auto c) { softmax(c); }),
      row("sort", {"v", like_first}, {},
          []<Number T>(Call<T> c) {
            const View<T> x = c.array(0, 10);
            const Grid<T> out = c.make(x.rows, 1);
            std::ranges::copy(x, out.data);
            sort_entries<T>({out.begin(), out.end()});
          }),

      // From sizes to an array.
      row("eye", {"n", [](Script&, const Node& n) { return Sizes(2, n.operands[0]); }},
          {"I_{#0}", power},
          [](auto c) {
            const Index d = c.size(0);
            c.fill(d, d, [](Index i, Index j) { return i == j ? 1 : 0; });
          }),
      row("zeros", {"n", of_last_operand}, {"\\mathbf{0}_{#0}", power},
          [](auto c) { c.fill(c.size(0), 1, [](Index, Index) { return 0; }); }),
      row("zeros", {"nn", [](Script&, const Node& n) { return n.operands; }},
          {"\\mathbf{0}_{#p0 \\times #p1}", power},
          [](auto c) { c.fill(c.size(0), c.size(1), [](Index, Index) { return 0; }); }),
      row("ones", {"n", of_last_operand}, {"\\mathbf{1}_{#0}", power},
          [](auto c) { c.fill(c.size(0), 1, [](Index, Index) { return 1; }); }),
      row("onehot", {"nn", of_last_operand}, {"\\mathbf{e}_{#0}", power},
          [](auto c) { one_hot(c); }),
  };
}

}  // namespace lemmacheck::detail::language
