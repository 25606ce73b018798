# Fused multiply-adds would make a seed's search differ between machines.
add_compile_options(-Wall -Wextra $<$<BOOL:${LEMMACHECK_WERROR}>:-Werror> -ffp-contract=off -pipe
                    -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
# clang 19 blames the caller for a deprecated call inside libstdc++ 12's stable_sort.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
# In a batch, g++ takes each source file for a header, and warns of the types that it keeps local.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
# A project that fetches ours and names no build type should not get a slow search.
add_compile_options($<$<CONFIG:>:-O2>)

# The target NAME, whose headers others reuse. Only other people's headers are precompiled, so that
# an edit of ours never rebuilds them.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled.cpp CONTENT "")
function(lemmacheck_add_precompiled_headers name)
  add_library(${name} OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
  target_link_libraries(${name} PRIVATE Eigen3::Eigen fmt::fmt)
  target_precompile_headers(${name} PRIVATE
    <algorithm> <chrono> <deque> <filesystem> <functional> <map> <memory> <numeric> <optional>
    <ranges> <set> <span> <sstream> <string> <variant> <vector> <Eigen/Core> <fmt/core.h> ${ARGN})
endfunction()
lemmacheck_add_precompiled_headers(lemmacheck_precompiled)

function(lemmacheck_use_precompiled_headers target)
  target_precompile_headers(${target} REUSE_FROM lemmacheck_precompiled)
endfunction()

# Compiles these sources of the target as one file, so that they share the templates they
# instantiate. Their local names must differ.
function(lemmacheck_batch target batch)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP ${batch})
endfunction()

# In a release, compiles that batch with -OLEVEL.
function(lemmacheck_optimise_batch target batch level)
  set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${batch}_cxx.cxx
               APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O${level}>)
endfunction()

# The library lemmacheck::NAME, from every source file directly in FOLDER. BATCHED compiles them as
# one, but for those named after ALONE.
function(lemmacheck_add_layer name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "BATCHED" "" "ALONE;PUBLIC;PRIVATE")
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp)
  add_library(lemmacheck_${name} STATIC ${sources})
  add_library(lemmacheck::${name} ALIAS lemmacheck_${name})
  set_target_properties(lemmacheck_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(lemmacheck_${name} PUBLIC cxx_std_20)
  target_include_directories(lemmacheck_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib>
                             $<INSTALL_INTERFACE:include>)
  target_link_libraries(lemmacheck_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  lemmacheck_use_precompiled_headers(lemmacheck_${name})
  if(arg_BATCHED)
    list(REMOVE_ITEM sources ${arg_ALONE} "")
    lemmacheck_batch(lemmacheck_${name} ${name} ${sources})
  endif()
  set_property(GLOBAL APPEND PROPERTY LEMMACHECK_LAYERS lemmacheck_${name})
endfunction()
