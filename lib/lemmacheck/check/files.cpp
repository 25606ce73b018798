// Whole files in and out, as store.hpp declares them.
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include <lemmacheck/check/store.hpp>

namespace lemmacheck {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_file = std::size_t{256} << 20;

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

[[noreturn]] void fail(std::string_view action, const fs::path& file, int cause) {
  throw InputError(fmt::format("cannot {} {}: {}", action, file.string(), std::strerror(cause)));
}

}  // namespace

void write_atomically(const fs::path& file, std::string_view content) {
  std::error_code error;
  if (file.has_parent_path()) fs::create_directories(file.parent_path(), error);
  if (error) fail("create", file.parent_path(), error.value());
  const fs::path draft =
      file.parent_path() / fmt::format(".draft-{:x}-{}", fs::hash_value(file), getpid());
  const File out(std::fopen(draft.c_str(), "wb"));
  if (!out || std::fwrite(content.data(), 1, content.size(), out.get()) != content.size() ||
      std::fflush(out.get()) != 0 || fsync(fileno(out.get())) != 0 ||
      std::rename(draft.c_str(), file.c_str()) != 0) {
    const int cause = errno;
    fs::remove(draft, error);
    fail("write", file, cause);
  }
}

std::string read_file(const fs::path& file) {
  const File in(std::fopen(file.c_str(), "rb"));
  if (!in) fail("read", file, errno);
  std::string content;
  std::string chunk(std::size_t{1} << 16, '\0');
  while (const std::size_t size = std::fread(chunk.data(), 1, chunk.size(), in.get())) {
    content.append(chunk, 0, size);
    if (content.size() > largest_file) fail("read", file, EFBIG);
  }
  if (std::ferror(in.get()) != 0) fail("read", file, errno);
  return content;
}

}  // namespace lemmacheck
