# What find_package(lemmacheck) reads.
cmake_policy(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/lemmacheckTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/AddChecker.cmake)
