#include <lemmacheck/latex/detail/files.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

namespace lemmacheck::detail::latex {
namespace {

namespace fs = std::filesystem;

/// Their commands are known, so a copy beside the paper is not read.
constexpr std::string_view standard_packages =
    " amsmath amssymb amsfonts amsthm amsbsy amsopn amstext amsart amsbook mathtools bm bbm dsfont "
    "nicefrac xcolor color ";

bool is_below(const fs::path& file, const fs::path& folder) {
  std::error_code error;
  const fs::path way =
      fs::weakly_canonical(file, error).lexically_relative(fs::weakly_canonical(folder, error));
  return !error && !way.empty() && *way.begin() != "..";
}

}  // namespace

Files::Files(Paper& paper, const fs::path& file, std::span<const std::string> folders)
    : paper_(paper),
      input_(*paper.macros),
      folder_(fs::absolute(file).parent_path()),
      folders_(folders.begin(), folders.end()) {
  std::error_code absent;
  for (const std::string& folder : folders) {
    if (!fs::is_directory(folder, absent))
      throw InputError(fmt::format("--allow {}: there is no such folder", folder));
  }
  folders_.push_back(folder_);
  open(file, file.filename(), folder_);
}

void Files::open(const fs::path& file, const std::string& name, const fs::path& base) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  std::ifstream in;
  if (!error) in.open(file, std::ios::binary);
  if (!in.is_open())
    throw InputError(fmt::format("cannot read {}: {}", file.string(),
                                 error ? error.message() : "it cannot be opened"));
  if (!paper_.sources->has_room_for(size))
    throw InputError(
        fmt::format("with {}, the paper passes the limit of {} bytes", name, largest_paper));
  std::string content(size, '\0');
  content.resize(in.read(content.data(), static_cast<std::streamsize>(size)).gcount());
  if (content.find('\0') != content.npos)
    throw InputError(fmt::format("{}: this is not UTF-8 text; save the file as UTF-8", name));
  input_.open(paper_.sources->add(name, content));
  open_.push_back({fs::weakly_canonical(file, error), base});
}

void Files::close() {
  input_.close();
  open_.pop_back();
}

void Files::include(const Token& command, std::string_view written_name, std::string_view extension,
                    const fs::path& base) {
  const std::string name(without_margins(written_name));
  const bool is_package = extension != ".tex";
  std::error_code absent;
  const std::array candidates{base / (name + std::string(extension)),
                              folder_ / (name + std::string(extension)), base / name,
                              folder_ / name};
  const auto found =
      std::find_if(candidates.begin(), candidates.end() - (is_package ? 2 : 0),
                   [&](const fs::path& one) { return fs::is_regular_file(one, absent); });
  const bool exists = found != candidates.end() - (is_package ? 2 : 0);
  const fs::path file = exists ? *found : candidates[name.ends_with(extension) ? 2 : 0];
  const auto refuse = [&](const std::string& message, const std::string& fix = {}) {
    paper_.faults.emplace_back(command.place, message, fix);
  };
  if (std::ranges::none_of(folders_,
                           [&](const fs::path& folder) { return is_below(file, folder); })) {
    return refuse(fmt::format("{} is outside the paper's folder, and was not read", name),
                  "to let it be read, name its folder with --allow");
  }
  if (is_package &&
      (is_among(name, standard_packages) || std::ranges::count(paper_.files, file) > 0))
    return;
  if (paper_.files.size() == most_inclusions)
    throw TooManyTokens(command.place,
                        fmt::format("this passes the limit of {} included files", most_inclusions));
  paper_.files.push_back(file);
  if (!exists) {
    if (!is_package)
      paper_.absences.emplace_back(
          command.place, fmt::format("{} was not found, so nothing in it was read", name));
  } else if (std::ranges::count(open_, fs::weakly_canonical(file, absent), &Open::file) > 0) {
    refuse(fmt::format("{} includes itself", name));
  } else if (open_.size() == deepest_inclusion) {
    refuse(fmt::format("this passes the limit of {} files within one another", deepest_inclusion));
  } else {
    try {
      open(file, file.lexically_normal().lexically_relative(folder_.lexically_normal()),
           command.word.starts_with("\\subfile") ? file.parent_path() : base);
    } catch (const InputError& error) {
      refuse(error.what());
    }
  }
}

std::string Files::file_name(const Token& command) {
  if (input_.take_if("{")) {
    input_.push({command.implied("{")});
    return input_.name(command);
  }
  std::string name;
  Token part = input_.raw();
  for (; part.kind == Token::Kind::character && !part.is("}"); part = input_.raw())
    name += part.word;
  input_.push({part});
  return name;
}

/// Each package is opened when the one before it has ended.
void Files::use_packages(const Token& command) {
  input_.optional_argument(command);
  const std::string names = input_.name(command);
  const std::size_t comma = names.find(',');
  if (comma != names.npos) {
    input_.push({command,
                 command.implied("{"),
                 {Token::Kind::character, input_.kept(names.substr(comma + 1)), command.place},
                 command.implied("}")});
  }
  include(command, std::string_view(names).substr(0, comma),
          command.is("\\documentclass") ? ".cls" : ".sty", fs::path(open_.back().base));
}

bool Files::obey(const Token& command) {
  if (is_among(command.word, R"( \input \include \subfile \subfileinclude \InputIfFileExists )")) {
    include(command, file_name(command), ".tex", fs::path(open_.back().base));
  } else if (is_among(
                 command.word,
                 R"( \import \subimport \inputfrom \includefrom \subinputfrom \subincludefrom )")) {
    input_.take_if("*");
    const fs::path base =
        (command.word.starts_with("\\sub") ? open_.back().base : folder_) / input_.name(command);
    include(command, input_.name(command), ".tex", base);
  } else if (is_among(command.word, R"( \usepackage \RequirePackage \documentclass )")) {
    use_packages(command);
  } else {
    return false;
  }
  return true;
}

}  // namespace lemmacheck::detail::latex
