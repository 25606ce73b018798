# Each NAME.cpp here is the program NAME_bench. The target `benchmarks` builds them all.
find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
  return()
endif()

add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name}_bench EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name}_bench PRIVATE lemmacheck::check lemmacheck::bound
                        benchmark::benchmark_main)
  target_compile_definitions(${name}_bench PRIVATE TEST_DATA="${PROJECT_SOURCE_DIR}/lib/tests/data")
  add_dependencies(benchmarks ${name}_bench)
endforeach()

add_library(native_baselines STATIC EXCLUDE_FROM_ALL native/least_squares_baseline.cpp)
target_link_libraries(native_baselines PRIVATE Eigen3::Eigen)
target_compile_definitions(native_baselines PRIVATE Eigen=NativeEigen)
# Eigen's AVX-512 code trips a warning of g++ 12.
target_compile_options(native_baselines PRIVATE -march=native
                       "$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized;-Wno-uninitialized>")
target_link_libraries(learners_bench PRIVATE native_baselines)
target_compile_definitions(learners_bench PRIVATE BENCH_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
