include(GoogleTest)

# The executable NAME_tests, from the folder NAME. Its extra.cmake, if any, adds what it needs.
function(add_test_folder name library)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  if(sources)
    add_executable(${name}_tests ${sources})
    target_link_libraries(${name}_tests PRIVATE ${library} GTest::gtest_main GTest::gmock)
    target_include_directories(${name}_tests PRIVATE .)
    target_compile_definitions(${name}_tests PRIVATE TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
    target_compile_options(${name}_tests PRIVATE -O1)
    lemmacheck_use_precompiled_headers(${name}_tests)
    gtest_discover_tests(${name}_tests TEST_PREFIX ${name}/ DISCOVERY_MODE PRE_TEST
                         DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
  endif()
  include(${CMAKE_CURRENT_SOURCE_DIR}/${name}/extra.cmake OPTIONAL)
endfunction()

get_property(layers GLOBAL PROPERTY LEMMACHECK_LAYERS)
foreach(layer IN LISTS layers)
  string(REPLACE lemmacheck_ "" name ${layer})
  add_test_folder(${name} ${layer})
endforeach()
add_test_folder(cli lemmacheck::check)
