cmake_minimum_required(VERSION 3.25)
project(Bulkhead VERSION 0.1.0 LANGUAGES CXX)

option(BULKHEAD_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(BULKHEAD_FUZZERS "Instrument everything for libFuzzer, which needs Clang" OFF)
set(BULKHEAD_SANITIZERS "" CACHE STRING "What to pass to -fsanitize, such as address,undefined")

include(tools/cmake/toolchain.cmake)
include(tools/cmake/dependencies.cmake)
include(tools/cmake/install.cmake)
include(tools/cmake/folders.cmake)

# Everything that `bulkhead` needs beside it to run. Tests are built by the default target.
add_custom_target(product)

enable_testing()
add_subdirectory(common)
add_subdirectory(ipc)
add_subdirectory(tools)
add_subdirectory(browser-process)
add_subdirectory(renderer-process)
add_subdirectory(tests)
