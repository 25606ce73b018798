cmake_minimum_required(VERSION 3.25)
project(prod LANGUAGES CXX)

set(LEMMACHECK_GIT_URL "" CACHE STRING "Where to fetch lemmacheck from; empty if it is installed")
set(LEMMACHECK_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")
if(LEMMACHECK_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(lemmacheck GIT_REPOSITORY ${LEMMACHECK_GIT_URL} GIT_TAG ${LEMMACHECK_GIT_TAG})
  FetchContent_MakeAvailable(lemmacheck)
else()
  find_package(lemmacheck REQUIRED)
endif()

enable_testing()
lemmacheck_add_checker(prod_check CLAIMS claims)

add_custom_target(report
  COMMAND prod_check check --thorough --out results
  COMMAND prod_check report results --out report)
