# These tests run the program as a user does.
add_dependencies(cli_tests lemmacheck)
target_compile_definitions(cli_tests PRIVATE PROGRAM_FOLDER="$<TARGET_FILE_DIR:lemmacheck>"
                           SOURCE_ROOT="${PROJECT_SOURCE_DIR}")
