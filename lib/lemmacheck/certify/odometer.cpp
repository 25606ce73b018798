#include <lemmacheck/certify/detail/odometer.hpp>

#include <lemmacheck/number/detail/reach.hpp>

namespace lemmacheck::detail {

std::span<const Real> Odometer::draw(const Block<Real>& block) {
  if (block.kind != Block<Real>::Kind::integers) give_up();
  const Real first = block.low_open ? floor(block.low) + 1 : ceil(block.low);
  const Real last = block.high_open ? ceil(block.high) - 1 : floor(block.high);
  if (!first.is_integer() || !last.is_integer()) give_up();
  const auto size = static_cast<std::size_t>(block.rows * block.columns);
  if (size > 0 && last < first) throw EmptyDomain();
  const std::size_t start = position_;
  position_ += size;
  if (digits_.size() < position_) {
    digits_.resize(position_, first);
    lasts_.resize(position_, last);
  }
  charge_work(40 * size);
  span_ *= std::pow((last - first + 1).to_double(), static_cast<double>(size));
  return std::span(digits_).subspan(start, size);
}

Odometer& Odometer::rewind() {
  position_ = 0;
  span_ = 1;
  return *this;
}

bool Odometer::advance() {
  while (!digits_.empty() && digits_.back() == lasts_.back()) {
    digits_.pop_back();
    lasts_.pop_back();
  }
  if (digits_.empty()) return false;
  const KeepExact exact;
  digits_.back() += 1;
  return true;
}

std::optional<Odometer> Odometer::split() {
  const auto open = std::ranges::mismatch(digits_, lasts_);
  if (open.in1 == digits_.end()) return std::nullopt;
  const KeepExact exact;
  const Real middle = floor((*open.in1 + *open.in2) / 2);
  Odometer later;
  later.digits_.assign(digits_.begin(), open.in1 + 1);
  later.lasts_.assign(lasts_.begin(), open.in2 + 1);
  later.digits_.back() = middle + 1;
  *open.in2 = middle;
  return later;
}

void Odometer::give_up() {
  finite_ = false;
  throw EmptyDomain();
}

}  // namespace lemmacheck::detail
