#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include <reports/detail/assets.hpp>

namespace lemmacheck::reports::detail {
namespace {

std::string base64(std::string_view bytes) {
  namespace it = boost::archive::iterators;
  using Encoder = it::base64_from_binary<it::transform_width<const char*, 6, 8>>;
  std::string text(Encoder(bytes.data()), Encoder(bytes.data() + bytes.size()));
  return text.append((3 - bytes.size() % 3) % 3, '=');
}

}  // namespace

std::string katex_style() {
  // Each face lists its WOFF2 file first, and then older formats that no browser needs.
  constexpr std::string_view source = "src:url(fonts/";
  std::string_view rest = asset("katex.min.css");
  std::string style;
  for (auto at = rest.find(source); at != rest.npos; at = rest.find(source)) {
    style += rest.substr(0, at);
    rest.remove_prefix(at + source.size());
    const std::string_view font = asset(rest.substr(0, rest.find(')')));
    style += "src:url(data:font/woff2;base64," + base64(font) + ")";
    rest.remove_prefix(rest.find_first_of(";}"));
  }
  return style.append(rest);
}

}  // namespace lemmacheck::reports::detail
