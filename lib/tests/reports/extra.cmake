option(LEMMACHECK_READER_TESTS "Also test reports in Chromium, pdflatex, cmark-gfm and xmllint" OFF)
if(LEMMACHECK_READER_TESTS)
  add_executable(reader_tests reports/reader/reader_test.cpp cli/program.cpp)
  target_link_libraries(reader_tests PRIVATE lemmacheck_claims lemmacheck::reports
                        GTest::gtest_main GTest::gmock)
  target_include_directories(reader_tests PRIVATE .)
  target_compile_definitions(reader_tests PRIVATE PROGRAM_FOLDER="$<TARGET_FILE_DIR:lemmacheck>"
                             SOURCE_ROOT="${PROJECT_SOURCE_DIR}")
  target_precompile_headers(reader_tests REUSE_FROM tests_precompiled)
  gtest_discover_tests(reader_tests TEST_PREFIX reader/ DISCOVERY_MODE PRE_TEST
                       DISCOVERY_TIMEOUT 60 PROPERTIES LABELS reader)
endif()
