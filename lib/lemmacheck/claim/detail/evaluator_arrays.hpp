#pragma once

// The members of `Evaluator` that work on vectors and matrices. Only evaluator.cpp includes it.

#include <lemmacheck/claim/detail/evaluator.hpp>
#include <lemmacheck/number/elimination.hpp>

namespace lemmacheck::detail {

template <ClaimScalar T>
std::string size_text(const Entrywise<T>& x, int axes) {
  return axes == 2 ? fmt::format("a {}×{} matrix", x.rows, x.columns)
                   : fmt::format("a vector of size {}", x.rows);
}

template <ClaimScalar T>
void Evaluator<T>::mismatch(const Entrywise<T>& a, const Entrywise<T>& b, int axes,
                            std::string_view place) const {
  misfit(place,
         fmt::format("shapes do not match: {} and {}", size_text(a, axes), size_text(b, axes)));
}

template <ClaimScalar T>
void Evaluator<T>::reshape(Entrywise<T>& out, Index rows, Index columns, std::string_view place) {
  require_entries(rows, columns, place);
  if (const Index more = rows * columns - static_cast<Index>(out.entries.capacity()); more > 0) {
    if (space_.entries + more > most_entries_in_all) {
      throw script_.mistake(place, fmt::format("the arrays pass the limit of {} entries in all",
                                               most_entries_in_all));
    }
    space_.entries += more;
    out.entries.reserve(rows * columns);
  }
  out.rows = rows;
  out.columns = columns;
  out.entries.resize(rows * columns);
}

template <ClaimScalar T>
Paired<T> Evaluator<T>::pair(NodeId left, NodeId right, std::string_view place) {
  const Entrywise<T>& a = array(left);
  const Entrywise<T>& b = array(right);
  const int left_axes = script_[left].axes();
  const int right_axes = script_[right].axes();
  if (left_axes > 0 && right_axes > 0 && !a.is_like(b)) mismatch(a, b, left_axes, place);
  return {left_axes > 0 ? a : b, a.entries.data(), b.entries.data(), min(left_axes, 1),
          min(right_axes, 1)};
}

template <ClaimScalar T>
const Entrywise<T>& Evaluator<T>::computed_array(NodeId id) {
  const Node& node = script_[id];
  Entrywise<T>& out = space_.results[id];
  if (node.axes() == 0) {
    out.rows = out.columns = 1;
    out.entries.resize(1);
    out.entries[0] = number(id);
    return out;
  }
  switch (node.op) {
    case Op::matmul:
    case Op::outer:
      multiply(node, out);
      break;
    case Op::inv:
      invert(node, out);
      break;
    case Op::list:
    case Op::collect:
      stack(node, out);
      break;
    case Op::fold:
      fold_arrays(node, out);
      break;
    case Op::eye: {
      const auto [rows, columns] = shape(node.sizes, node.text);
      resize(out, rows, columns, node.text);
      for (Index i = 0; i < out.size(); ++i) out.entries[i] = T(i % (rows + 1) == 0 ? 1 : 0);
      break;
    }
    default:
      is_unary(node.op) || is_binary(node.op) ? entrywise(node, out) : rearrange(node, out);
  }
  return out;
}

template <ClaimScalar T>
void Evaluator<T>::entrywise(const Node& node, Entrywise<T>& out) {
  if (is_unary(node.op)) {
    const Entrywise<T>& x = array(node.operands[0]);
    resize(out, x.rows, x.columns, node.text);
    for (Index i = 0; i < out.size(); ++i) {
      count_steps(cost_of(node.op) - 1, node.text);
      out.entries[i] = unary(node.op, x.entries[i]);
    }
    return;
  }
  const Paired<T> both = pair(node.operands[0], node.operands[1], node.text);
  resize(out, both.shape.rows, both.shape.columns, node.text);
  for (Index i = 0; i < out.size(); ++i) {
    count_steps(cost_of(node.op) - 1, node.text);
    out.entries[i] = binary(node.op, both.left(i), both.right(i));
  }
}

template <ClaimScalar T>
const Entrywise<T>& Evaluator<T>::take_row(const Node& node, Entrywise<T>& out) {
  const Entrywise<T>& x = array(node.operands[0]);
  const T* const row = x.entries.data() + position(node.operands[1], x.rows) * x.columns;
  resize(out, x.columns, 1, node.text);
  for (Index j = 0; j < x.columns; ++j) out.entries[j] = row[j];
  return out;
}

template <ClaimScalar T>
void Evaluator<T>::rearrange(const Node& node, Entrywise<T>& out) {
  const bool diagonal = node.op == Op::diag && node.axes() == 1;
  const Entrywise<T>& x = diagonal ? square_operand(node) : array(node.operands[0]);
  const auto fill = [&](Index rows, Index columns, auto entry) {
    resize(out, rows, columns, node.text);
    for (Index i = 0; i < rows; ++i) {
      for (Index j = 0; j < columns; ++j) out(i, j) = entry(i, j);
    }
  };
  if (node.op == Op::cumsum) {
    fill(x.rows, 1, [&](Index i, Index) { return i == 0 ? x(0, 0) : out(i - 1, 0) + x(i, 0); });
  } else if (node.op == Op::transpose) {
    fill(x.columns, x.rows, [&](Index i, Index j) { return x(j, i); });
  } else if (diagonal) {
    fill(x.rows, 1, [&](Index i, Index) { return x(i, i); });
  } else {
    fill(x.rows, x.rows, [&](Index i, Index j) { return i == j ? x(i, 0) : T(0); });
  }
}

template <ClaimScalar T>
void Evaluator<T>::multiply(const Node& node, Entrywise<T>& out) {
  const Entrywise<T>& a = array(node.operands[0]);
  const Entrywise<T>& b = array(node.operands[1]);
  const int left_axes = script_[node.operands[0]].axes();
  const bool left_is_row = node.op == Op::matmul && left_axes == 1;
  const Index rows = left_is_row ? 1 : a.rows;
  const Index inner = left_is_row ? a.rows : a.columns;
  const Index columns = node.op == Op::outer ? b.rows : b.columns;
  if (node.op == Op::matmul && inner != b.rows) {
    misfit(node.text,
           fmt::format("shapes do not match: cannot multiply {} by {}", size_text(a, left_axes),
                       size_text(b, script_[node.operands[1]].axes())));
  }
  resize(out, left_is_row ? columns : rows, left_is_row ? 1 : columns, node.text);
  for (Index i = 0; i < rows; ++i) {
    count_steps(inner * columns / 2, node.text);
    for (Index j = 0; j < columns; ++j) {
      T sum(0);
      for (Index k = 0; k < inner; ++k) {
        sum += times(a.entries[i * inner + k], b.entries[k * columns + j]);
      }
      out.entries[i * columns + j] = std::move(sum);
    }
  }
}

template <ClaimScalar T>
const Entrywise<T>& Evaluator<T>::square_operand(const Node& node) {
  const Entrywise<T>& x = array(node.operands[0]);
  if (x.rows != x.columns) misfit(node.text, "this needs a square matrix, not " + size_text(x, 2));
  return x;
}

template <ClaimScalar T>
Matrix<T> Evaluator<T>::matrix_to_eliminate(const Node& node) {
  const Entrywise<T>& x = square_operand(node);
  count_elimination(x.rows, node.text);
  Matrix<T> A(x.rows, x.rows);
  for (Index i = 0; i < x.rows; ++i) {
    for (Index j = 0; j < x.rows; ++j) {
      if (!is_finite(x(i, j))) throw Undefined("det and inv need finite entries");
      A(i, j) = x(i, j);
    }
  }
  return A;
}

template <ClaimScalar T>
void Evaluator<T>::invert(const Node& node, Entrywise<T>& out) {
  const Matrix<T> X = inverse(matrix_to_eliminate(node));
  resize(out, X.rows(), X.cols(), node.text);
  for (Index i = 0; i < out.size(); ++i) out.entries[i] = X(i / X.cols(), i % X.cols());
}

template <ClaimScalar T>
void Evaluator<T>::stack(const Node& node, Entrywise<T>& out) {
  const bool listed = node.op == Op::list;
  const Span rows = listed ? Span{0, std::ssize(node.operands)} : span(node);
  if (rows.count == 0) resize(out, 0, shape(node.sizes, node.text).second, node.text);
  for (Index i = 0; i < rows.count; ++i) {
    if (!listed) number_of(node.variable) = T(rows.first + i);
    const Entrywise<T>& row = array(node.operands[listed ? i : 0]);
    if (i == 0) resize(out, rows.count, row.rows, node.text);
    if (row.rows != out.columns) {
      misfit(node.text,
             fmt::format("shapes do not match: rows of sizes {} and {}", out.columns, row.rows));
    }
    count_steps(1, node.text);
    std::ranges::copy(row.entries, out.entries.begin() + i * out.columns);
  }
}

template <ClaimScalar T>
void Evaluator<T>::fold_arrays(const Node& node, Entrywise<T>& out) {
  const Span terms = span(node);
  if (terms.count == 0) {
    const auto [rows, columns] = shape(node.sizes, node.text);
    resize(out, rows, columns, node.text);
    std::ranges::fill(out.entries, neutral<T>(node.combine));
  }
  for (Index t = 0; t < terms.count; ++t) {
    number_of(node.variable) = T(terms.first + t);
    const Entrywise<T>& x = array(node.operands[0]);
    count_steps(1 + x.size(), node.text);
    if (t == 0) {
      resize(out, x.rows, x.columns, node.text);
      out.entries = x.entries;
      continue;
    }
    if (!x.is_like(out)) mismatch(out, x, node.axes(), node.text);
    for (Index i = 0; i < out.size(); ++i) {
      out.entries[i] = binary(node.combine, out.entries[i], x.entries[i]);
    }
  }
}

template <ClaimScalar T>
T Evaluator<T>::norm(const Node& node) {
  const Entrywise<T>& x = array(node.operands[0]);
  count_steps(x.size(), node.text);
  if (x.size() == 1) return abs(x.entries[0]);
  const Op combine = node.op == Op::norm_inf ? Op::max : Op::add;
  T total(0);
  for (const T& entry : x.entries) {
    total = binary<T>(combine, total, node.op == Op::norm_2 ? square(entry) : abs(entry));
  }
  return node.op == Op::norm_2 ? sqrt(total) : total;
}

template <ClaimScalar T>
T Evaluator<T>::kl(const Node& node) {
  const Paired<T> both = pair(node.operands[0], node.operands[1], node.text);
  T total(0);
  for (Index i = 0; i < both.shape.size(); ++i) {
    count_steps(cost_of(Op::log), node.text);
    total += kl_term(both.left(i), both.right(i));
  }
  return total;
}

/// The operations that make a number from arrays.
template <ClaimScalar T>
T Evaluator<T>::summary(const Node& node) {
  T total(0);
  switch (node.op) {
    case Op::reduce: {
      const Entrywise<T>& x = array(node.operands[0]);
      count_steps(x.size(), node.text);
      total = x.size() == 0 ? neutral<T>(node.combine) : x.entries[0];
      for (Index i = 1; i < x.size(); ++i) total = binary(node.combine, total, x.entries[i]);
      return total;
    }
    case Op::dot: {
      const Paired<T> both = pair(node.operands[0], node.operands[1], node.text);
      count_steps(both.shape.size(), node.text);
      for (Index i = 0; i < both.shape.size(); ++i) total += times(both.left(i), both.right(i));
      return total;
    }
    case Op::trace: {
      const Entrywise<T>& x = square_operand(node);
      count_steps(x.rows, node.text);
      for (Index i = 0; i < x.rows; ++i) total += x(i, i);
      return total;
    }
    case Op::entropy: {
      const Entrywise<T>& p = array(node.operands[0]);
      for (const T& entry : p.entries) {
        count_steps(cost_of(Op::log), node.text);
        total -= kl_term(entry, T(1));
      }
      return total;
    }
    case Op::det:
      return determinant(matrix_to_eliminate(node));
    case Op::kl:
      return kl(node);
    default:
      return norm(node);
  }
}

}  // namespace lemmacheck::detail
