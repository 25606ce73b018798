#pragma once

// Opens a paper and the files that it includes, and no file outside the folders that it may read.

#include <lemmacheck/latex/detail/paper.hpp>

namespace lemmacheck::detail::latex {

class Files {
 public:
  Files(Paper& paper, const std::filesystem::path& file, std::span<const std::string> folders);

  /// False unless the command includes a file.
  bool obey(const Token& command);
  void close();

 private:
  struct Open {
    std::filesystem::path file;
    std::filesystem::path base;  ///< Where the files that it names are looked for first.
  };

  void open(const std::filesystem::path& file, const std::string& name,
            const std::filesystem::path& base);
  void include(const Token& command, std::string_view written_name, std::string_view extension,
               const std::filesystem::path& base);
  std::string file_name(const Token& command);
  void use_packages(const Token& command);

  Paper& paper_;
  Expander& input_;
  std::filesystem::path folder_;
  std::vector<std::filesystem::path> folders_;
  std::vector<Open> open_;
};

}  // namespace lemmacheck::detail::latex
