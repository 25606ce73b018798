// Runs each claim as a GoogleTest case.
//   --claims     prints the ids, for ctest
//   --claim=ID   runs that claim alone; GoogleTest's own filter would read a '-' in it as "not"
#include <gtest/gtest.h>

#include <iostream>

#include <lemmacheck/check/check.hpp>
#include <lemmacheck/check/describe.hpp>

namespace lemmacheck {
namespace {

class ClaimTest : public testing::Test {
 public:
  explicit ClaimTest(const Claim& claim) : claim_(claim) {}

  void TestBody() override {
    const Result result = check(claim_);
    if (exit_status(result) == 0) {
      std::cout << describe(result);
    } else {
      ADD_FAILURE_AT(claim_.file.c_str(), claim_.line) << describe(result);
    }
  }

 private:
  const Claim& claim_;
};

void register_test(const Claim& claim) {
  std::string name = claim.id;
  std::ranges::replace_if(name, [](char c) { return c == '.' || c == '-'; }, '_');
  testing::RegisterTest("claim", name.c_str(), nullptr, nullptr, claim.file.c_str(), claim.line,
                        [&claim]() -> testing::Test* { return new ClaimTest(claim); });
}

int run(std::string_view argument) {
  constexpr std::string_view only = "--claim=";
  int registered = 0;
  for (const Claim& claim : registered_claims()) {
    if (claim.kind == Kind::remark) continue;
    if (argument == "--claims") {
      std::cout << claim.id << '\n';
    } else if (!argument.starts_with(only) || argument.substr(only.size()) == claim.id) {
      register_test(claim);
      ++registered;
    }
  }
  if (argument == "--claims") return 0;
  if (registered == 0) throw InputError("there is no such claim");
  return RUN_ALL_TESTS();
}

}  // namespace
}  // namespace lemmacheck

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  try {
    return lemmacheck::run(argc > 1 ? argv[1] : "");
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
