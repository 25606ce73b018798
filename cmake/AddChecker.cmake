# lemmacheck_add_checker(NAME CLAIMS folder-or-glob... [LINK library...])
#
# Builds the program NAME, which has every command of lemmacheck and the given .cpp and .claim
# files as its built-in claims, and makes each claim a ctest case named by its id. New files are
# picked up by the next build.
function(lemmacheck_add_checker name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "CLAIMS;LINK")
  set(files "")
  foreach(pattern IN LISTS arg_CLAIMS)
    cmake_path(ABSOLUTE_PATH pattern)
    if(IS_DIRECTORY ${pattern})
      string(APPEND pattern "/*")
    endif()
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${pattern})
    list(APPEND files ${found})
  endforeach()
  list(FILTER files EXCLUDE REGEX "/\\.[^/]*$")
  set(claim_files ${files})
  list(FILTER files INCLUDE REGEX "\\.cpp$")
  list(FILTER claim_files INCLUDE REGEX "\\.claim$")

  set(embedded ${CMAKE_CURRENT_BINARY_DIR}/${name}_claim_files.cpp)
  set(embed ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedClaims.cmake)
  add_custom_command(OUTPUT ${embedded} DEPENDS ${claim_files} ${embed} VERBATIM
    COMMAND ${CMAKE_COMMAND} "-DFILES=${claim_files}" -DROOT=${PROJECT_SOURCE_DIR}
            -DPROGRAM=${name} -DOUTPUT=${embedded} -P ${embed})

  # Higher optimisation gains claims little, and slows the way from an edit to its verdict.
  add_library(${name}_claims OBJECT ${files} ${embedded})
  target_compile_options(${name}_claims PRIVATE -O1 -ffp-contract=off
                         -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
  target_include_directories(${name}_claims PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name}_claims PUBLIC lemmacheck::check lemmacheck::bound ${arg_LINK})

  add_executable(${name})
  target_link_libraries(${name} PRIVATE ${name}_claims lemmacheck::app)
  add_executable(${name}_gtest)
  target_link_libraries(${name}_gtest PRIVATE ${name}_claims lemmacheck::gtest_main)

  set(discovery ${CMAKE_CURRENT_BINARY_DIR}/${name}_cases.cmake)
  file(GENERATE OUTPUT ${discovery} CONTENT
"set(runner [==[$<TARGET_FILE:${name}_gtest>]==])
execute_process(COMMAND \${runner} --claims OUTPUT_VARIABLE ids RESULT_VARIABLE failed)
if(failed)
  add_test(${name}/claims-can-be-listed \${runner} --claims)
endif()
string(REGEX MATCHALL \"[^\\n]+\" ids \"\${ids}\")
foreach(id IN LISTS ids)
  add_test(\${id} \${runner} --claim=\${id})
  set_tests_properties(\${id} PROPERTIES LABELS claim)
endforeach()
")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${discovery})
endfunction()
