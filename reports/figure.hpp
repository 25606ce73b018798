#pragma once

// Figures that read without colour: series differ in their dashes and marks.

#include <filesystem>
#include <string>
#include <vector>

namespace lemmacheck::reports {

struct Series {
  enum class Style {
    measured,    ///< Solid, with filled marks.
    comparison,  ///< Each has a mark of its own.
    curve,       ///< Solid, without marks.
    bound,       ///< Dashed.
    trivial,     ///< Dotted.
    singled_out  ///< Large marks, not joined.
  };
  struct Point {
    double x = 0;
    double y = 0;
    double low = 0;  ///< With `high`, a confidence band, drawn where they differ.
    double high = 0;
  };
  std::string label{};
  Style style = Style::measured;
  std::vector<Point> points{};
};

struct Axis {
  std::string label{};
  bool logarithmic = false;  ///< Ignored unless every value on the axis is positive.
  bool whole = false;        ///< Only whole numbers are labelled.
  bool from_zero = false;
};

struct Figure {
  struct Range {
    double from = 0;
    double to = 0;
  };
  std::string name{};     ///< A file name without its extension.
  std::string caption{};  ///< Plain text.
  Axis x{};
  Axis y{};
  std::vector<Series> series{};
  std::vector<Range> failing{};  ///< Of x, to be shaded.
};

struct Drawing {
  std::string svg;  ///< One element, with ids that no other figure of the same call has.
  std::string pdf;
};

/// Draws with gnuplot, leaving out points that are not finite. The same figures give the same
/// bytes. Throws `InputError` if gnuplot is missing or fails.
std::vector<Drawing> draw(const std::vector<Figure>& figures);

/// Writes NAME.svg and NAME.pdf.
void save(const Drawing& drawing, const std::filesystem::path& folder, const std::string& name);

}  // namespace lemmacheck::reports
