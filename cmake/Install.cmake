# The program, the libraries with their CMake package, the manual, and the Debian package of all.
include(CMakePackageConfigHelpers)

set(package_folder lib/cmake/lemmacheck)
get_property(layers GLOBAL PROPERTY LEMMACHECK_LAYERS)
install(TARGETS lemmacheck DESTINATION bin)
install(TARGETS ${layers} EXPORT lemmacheckTargets DESTINATION lib/lemmacheck)
install(EXPORT lemmacheckTargets NAMESPACE lemmacheck:: DESTINATION ${package_folder})
install(DIRECTORY lib/lemmacheck DESTINATION include FILES_MATCHING PATTERN *.hpp)
install(DIRECTORY docs DESTINATION share/doc/lemmacheck)
install(FILES README.md DESTINATION share/doc/lemmacheck)

# Every later release runs what was written against an earlier one.
write_basic_package_version_file(lemmacheckConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/lemmacheckConfig.cmake ${PROJECT_BINARY_DIR}/lemmacheckConfigVersion.cmake
              cmake/Dependencies.cmake cmake/AddChecker.cmake cmake/EmbedClaims.cmake
        DESTINATION ${package_folder})

file(STRINGS cmake/debian-packages.txt to_build_on_it REGEX "^library ")
list(TRANSFORM to_build_on_it REPLACE "^library +([^ ]+).*" "\\1")
list(TRANSFORM to_build_on_it REPLACE "libboost-dev" "libboost-dev | libboost1.81-dev")
list(JOIN to_build_on_it ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The lemmacheck maintainers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gnuplot-nox | gnuplot-qt | gnuplot-x11")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_STRIP_FILES ON)
include(CPack)
