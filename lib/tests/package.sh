#!/usr/bin/env bash
# package.sh WAY SOURCE BUILD: uses the product from outside its checkout, in one of five ways.
set -euxo pipefail
way=$1 source=$2 build=$3
released=$source/lib/tests/data/released
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

works_alone() {
  local prefix=$1
  if grep -rlF "$source" "$prefix"; then exit 1; fi
  "$prefix/bin/lemmacheck" --version
  printf 'for x in [0, 1]\nclaim x^2 <= x\n' >own.claim
  "$prefix/bin/lemmacheck" check own.claim 'geohedge.taylor*' --out results
  "$prefix/bin/lemmacheck" report results --out report
  grep -q '<svg' report/index.html
}

# builds_the_example FOLDER CMAKE-OPTION...
builds_the_example() {
  cp -r "$1" .
  shift
  cmake -S prod -B built -G Ninja "$@"
  cmake --build built --parallel "$(nproc)"
  ctest --test-dir built --no-tests=error --output-on-failure
  if built/prod_check list | grep -v '^prod\.'; then exit 1; fi
  cmake --build built --target report
  grep -q 'prod_check check prod' built/report/index.html
  grep -q 'prod_check adversary prod' built/report/index.html
  built/prod_check adversary prod.regret --replay --out worst
  grep -q '^prod_check regret ' worst/command.txt
}

# Every whole C++ file that the manual shows is built, and its claims are checked.
builds_the_manual() {
  mkdir -p manual/claims
  awk '/^```$/ {file = ""} file {print >file} /^```cpp$/ {file = "manual/claims/" NR ".cpp"}' \
    "$source"/docs/adding-a-{lemma,learner}.md
  printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(manual CXX)' 'enable_testing()' \
    'find_package(lemmacheck REQUIRED)' 'lemmacheck_add_checker(manual CLAIMS claims)' >manual/CMakeLists.txt
  cmake -S manual -B manual/build -G Ninja "$@"
  cmake --build manual/build --parallel "$(nproc)"
  ctest --test-dir manual/build --no-tests=error --output-on-failure
}

uses_every_released_header_and_target() {
  mkdir user
  {
    sed 's/.*/#include <&>/' "$released/headers.txt"
    cat <<'CODE'
using namespace lemmacheck;
int main() {
  const Result result = check(parse_claim("for n in 1..9\nclaim n > 1", "own.claim"));
  save_result("results", result);
  save_plan("results", Shard{}, {result.id});
  const StoredResults stored = load_results({"results"});
  return stored.gaps.empty() && exit_status(stored.results.at(0)) == 1 ? 0 : 1;
}
CODE
  } >user/main.cpp
  printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(user CXX)' 'find_package(lemmacheck 0.1 REQUIRED)' \
    'add_executable(user main.cpp)' "target_link_libraries(user PRIVATE $(<"$released/targets.txt"))" >user/CMakeLists.txt
  cmake -S user -B user/build -G Ninja "$@"
  cmake --build user/build
  (cd user && build/user)
}

case $way in
  installed)
    cmake --install "$build" --prefix first
    mv first "moved prefix"
    works_alone "$PWD/moved prefix"
    builds_the_example "$source/examples/prod" -DCMAKE_PREFIX_PATH="$PWD/moved prefix"
    builds_the_manual -DCMAKE_PREFIX_PATH="$PWD/moved prefix"
    ;;
  released)
    cmake --install "$build" --prefix prefix
    builds_the_example "$released/prod" -DCMAKE_PREFIX_PATH="$PWD/prefix"
    uses_every_released_header_and_target -DCMAKE_PREFIX_PATH="$PWD/prefix"
    ;;
  debian)
    cpack --config "$build/CPackConfig.cmake" -B .
    dpkg-deb --field lemmacheck_*.deb Depends | grep libmpfi
    dpkg-deb --extract lemmacheck_*.deb root
    works_alone root/usr
    ;;
  fetched)
    # A repository of the tree as it stands, committed or not. Unoptimised, it builds sooner.
    git init --quiet --bare origin.git
    in_origin=(git --git-dir origin.git --work-tree "$source" -c user.name=test -c user.email=)
    "${in_origin[@]}" add -- "$source"/{CMakeLists.txt,cmake,lib,reports}
    "${in_origin[@]}" commit --quiet --message Snapshot
    builds_the_example "$source/examples/prod" -DLEMMACHECK_GIT_URL="file://$PWD/origin.git" -DLEMMACHECK_GIT_TAG=HEAD \
      -DCMAKE_BUILD_TYPE=None
    ;;
  shards)
    PATH=$build:$PATH
    parallel --quote lemmacheck check 'geohedge.taylor*' --jobs 1 --shard {}/3 --out shards/{} ::: 1 2 3
    lemmacheck report shards/* --out merged
    lemmacheck check 'geohedge.taylor*' --out results
    lemmacheck report results --out whole
    diff -r merged whole
    ;;
  *) exit 2 ;;
esac
