#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <lemmacheck/number/scalar.hpp>

namespace lemmacheck {

/// A named exact number, vector or matrix.
struct Input {
  std::string name;
  int axes = 0;  ///< 0 for a number, 1 for a vector (one column), 2 for a matrix.
  Matrix<Real> entries;
};

/// One case of a claim.
using Inputs = std::vector<Input>;

/// Reads "K=2, p=[1/2, 0.5], A=[[1, 0], [0, 1]]"; semicolons may separate the names too.
/// A number is one that `Real::parse` reads or, as in "1-1e-400", the sum of two, one with an
/// exponent. In a list, "0 x 3" stands for "0, 0, 0", and "(0, 1) x 2" for "0, 1, 0, 1".
Inputs parse_inputs(std::string_view text);

/// The forms that `parse_inputs` reads: "[1/2, 1/2]", and "K=2, p=[1/2, 1/2]".
std::string format_value(const Input& input);
std::string format_inputs(const Inputs& inputs);

}  // namespace lemmacheck
