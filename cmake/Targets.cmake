# Fused multiply-adds would make a seed's search differ between machines.
add_compile_options(-Wall -Wextra $<$<BOOL:${LEMMACHECK_WERROR}>:-Werror> -ffp-contract=off
                    -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
# clang 19 blames the caller for a deprecated call inside libstdc++ 12's stable_sort.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
# A project that fetches ours and names no build type should not get a slow search.
add_compile_options($<$<CONFIG:>:-O2>)

# Only other people's headers are precompiled, so that an edit of ours never rebuilds them.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled.cpp CONTENT "")
add_library(lemmacheck_precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(lemmacheck_precompiled PRIVATE Eigen3::Eigen)
target_precompile_headers(lemmacheck_precompiled PRIVATE
  <algorithm> <chrono> <filesystem> <functional> <map> <memory> <numeric> <optional> <span>
  <sstream> <string> <variant> <vector> <Eigen/Core>)

function(lemmacheck_use_precompiled_headers target)
  target_precompile_headers(${target} REUSE_FROM lemmacheck_precompiled)
endfunction()

# The library lemmacheck::NAME, from every source file directly in FOLDER.
function(lemmacheck_add_layer name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "PUBLIC;PRIVATE")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(lemmacheck_${name} STATIC ${sources})
  add_library(lemmacheck::${name} ALIAS lemmacheck_${name})
  set_target_properties(lemmacheck_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(lemmacheck_${name} PUBLIC cxx_std_20)
  target_include_directories(lemmacheck_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib>
                             $<INSTALL_INTERFACE:include>)
  target_link_libraries(lemmacheck_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  lemmacheck_use_precompiled_headers(lemmacheck_${name})
  set_property(GLOBAL APPEND PROPERTY LEMMACHECK_LAYERS lemmacheck_${name})
endfunction()
