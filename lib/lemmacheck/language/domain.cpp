// What all domains share: finding, spelling and entering them.
#include <lemmacheck/language/detail/domain.hpp>

#include <lemmacheck/claim/detail/comparison.hpp>
#include <lemmacheck/language/detail/write.hpp>

namespace lemmacheck::detail::language {
namespace {

/// A vector is one row to its domain.
template <Number T>
Setting<T> setting(Evaluator<T>& values, const Domain& domain, Index rows, Index columns) {
  if (domain.sizes.size() == 1) return {values, domain, 1, rows};
  return {values, domain, rows, columns};
}

class MembershipTest : public Listener<Real> {
 public:
  bool hear(const Real& left, Relation relation, const Real& right, Origin /*origin*/) override {
    const Comparison<Real> c{left, relation, right, nullptr, 0};
    open_ = open_ || !certainly_holds(c);
    return !certainly_fails(c);
  }

  bool contains(Evaluator<Real>& values, const Domain& domain, View<Real> point) {
    if (!state_membership(values, domain, point, *this, {})) return false;
    if (open_) throw Undecided("a point cannot be told from the edge of its domain");
    return true;
  }

 private:
  bool open_ = false;
};

struct Indirect {};

/// A domain of the language as `Trial` takes one. It draws into the variable's own cell.
template <ClaimScalar T, class Point, class Base>
  requires std::is_empty_v<Base>
struct Entrance : Base {
  Setting<T> s;
  Grid<T> out;
  mutable bool drawn = false;

  Point draw(Choices<T>& choices) const {
    std::get<Family::Draw<T>>(s.domain.family->draw)(s, choices, out.data);
    drawn = true;
    if constexpr (std::same_as<Point, T>) {
      return out[0];
    } else {
      Point point(out.rows, out.columns);
      for (Index i = 0; i < out.size(); ++i) point(i / out.columns, i % out.columns) = out[i];
      return point;
    }
  }

  /// Also makes a point that is replayed the variable's value.
  bool contains(const Point& point) const {
    if constexpr (std::same_as<Point, T>) {
      out[0] = point;
    } else {
      if (point.rows() != out.rows || point.cols() != out.columns) return false;
      for (Index i = 0; i < out.size(); ++i) out[i] = point(i / out.columns, i % out.columns);
      if (const auto quick = s.domain.family->contains) return drawn || quick(point);
    }
    return MembershipTest().contains(s.values, s.domain, {out.data, out.rows, out.columns});
  }

  std::string describe() const {
    return spell(s.domain, false, [&](NodeId id, Binding) { return s.values.number(id).brief(); });
  }
};

/// Whether going through the numbers that it asks for reaches every point.
bool can_be_exhausted(const Domain& domain) {
  return domain.inner ? can_be_exhausted(*domain.inner) : domain.is_finite();
}

}  // namespace

std::vector<NodeId> Domain::nodes() const {
  std::vector<NodeId> all = inner ? inner->nodes() : operands;
  all.insert(all.end(), sizes.begin(), sizes.end());
  return all;
}

const Family* family_named(std::string_view name) {
  const auto found = std::ranges::find(all_families(), name, &Family::name);
  return found == all_families().end() ? nullptr : &*found;
}

bool refines_a_domain(std::string_view name) {
  const Family* family = family_named(name);
  return family != nullptr && family->arguments == none;
}

std::string spell(const Domain& domain, bool latex,
                  const std::function<std::string(NodeId, Binding)>& write) {
  const Family& family = *domain.family;
  const std::size_t count = domain.inner ? 1 : domain.operands.size();
  std::string out = fill(pattern_of(family.name, family.notation, latex), count,
                         [&](std::size_t i, Binding binding) {
                           return domain.inner ? spell(*domain.inner, latex, write)
                                               : write(domain.operands[i], binding);
                         });
  if (family.shape == Family::Shape::interval) {
    out = fmt::format("{}{}{}{}{}", latex ? "\\left" : "", domain.low_open ? '(' : '[', out,
                      latex ? "\\right" : "", domain.high_open ? ')' : ']');
  }
  const std::size_t added =
      domain.sizes.size() - (domain.inner ? domain.inner->sizes.size() : family.axes);
  if (added == 0) return out;
  if (!latex && family.shape == Family::Shape::integers) out = "(" + out + ")";
  const std::string_view power =
      added == 1 ? (latex ? "^{#0}" : "^#a0") : (latex ? "^{#p0 \\times #p1}" : "^(#0, #1)");
  return out + fill(power, added, [&](std::size_t i, Binding binding) {
           return write(domain.sizes[i], binding);
         });
}

template <ClaimScalar T>
void enter(Evaluator<T>& values, Trial<T>& given, VariableId variable, std::string_view name) {
  const Domain& domain = *values.script().variables[variable].domain;
  const auto axes = static_cast<int>(domain.sizes.size());
  const Grid<T> out = values.make(values.variable(variable), axes,
                                  values.shape(domain.sizes, domain.text), domain.text);
  const Setting<T> s = setting(values, domain, out.rows, out.columns);
  if (domain.family->contains != nullptr) values.spend_on_elimination(out.rows, domain.text);
  if constexpr (std::same_as<T, double>) {
    // Only `Real` records the point, so there is no need to hand it back.
    struct Drawer {
      const Setting<T>& s;
      T* point;
      int draw(Choices<T>& choices) const {
        std::get<Family::Draw<T>>(s.domain.family->draw)(s, choices, point);
        return 0;
      }
      static std::string describe() { return {}; }
    };
    given(name, Drawer{s, out.data});
  } else {
    const auto take = [&]<class Base>(Base base) {
      axes == 0   ? void(given(name, Entrance<T, T, Base>{base, s, out}))
      : axes == 1 ? void(given(name, Entrance<T, Vector<T>, Base>{base, s, out}))
                  : void(given(name, Entrance<T, Matrix<T>, Base>{base, s, out}));
    };
    can_be_exhausted(domain) ? take(DirectDomain()) : take(Indirect());
  }
}

template <Number T>
bool state_membership(Evaluator<T>& values, const Domain& domain, View<T> point,
                      Listener<T>& listener, Origin origin) {
  if (!domain.sizes.empty() &&
      values.shape(domain.sizes, domain.text) != std::pair(point.rows, point.columns)) {
    return listener.hear(T(0), Relation::equal, T(1), origin);
  }
  values.spend(10 * point.size(), domain.text);
  return std::get<Family::State<T>>(domain.family->state)(
      setting(values, domain, point.rows, point.columns), point.data, listener, origin);
}

template void enter(Evaluator<double>&, Trial<double>&, VariableId, std::string_view);
template void enter(Evaluator<Real>&, Trial<Real>&, VariableId, std::string_view);
#define LEMMACHECK_INSTANTIATE(T) \
  template bool state_membership(Evaluator<T>&, const Domain&, View<T>, Listener<T>&, Origin);
LEMMACHECK_FOR_EACH_NUMBER(LEMMACHECK_INSTANTIATE)
#undef LEMMACHECK_INSTANTIATE

}  // namespace lemmacheck::detail::language
