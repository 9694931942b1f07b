include(Catch)

# A program looks for this list beside itself.
file(CREATE_LINK ../public_suffix_list.dafsa ${CMAKE_CURRENT_BINARY_DIR}/public_suffix_list.dafsa SYMBOLIC)

bulkhead_library(test-runner FOLDER support/runner LINKS Catch2::Catch2)
# It is slow to optimise and does no work worth speeding up.
target_compile_options(test-runner PRIVATE -O0)

# A sanitizer's own use of memory, descriptors and time would fail the cases with this tag.
if(BULKHEAD_SANITIZERS)
  set(unsuitable_tests TEST_SPEC "~[no-sanitizer]")
endif()

# A Catch2 program made of one folder. Each of its cases is a CTest test, labelled with its name. One that
# prints "SKIPPED:" is reported as skipped.
function(bulkhead_tests target)
  bulkhead_test_program(${target} ${ARGN} USES test-runner)
  target_compile_options(${target} PRIVATE -O0)
  target_compile_definitions(${target} PRIVATE
    BULKHEAD_SOURCE_DIR="${PROJECT_SOURCE_DIR}" BULKHEAD_BUILD_DIR="${PROJECT_BINARY_DIR}")
  catch_discover_tests(${target} ${unsuitable_tests} PROPERTIES LABELS ${target} TIMEOUT 120 SKIP_REGULAR_EXPRESSION "SKIPPED:")
endfunction()

add_subdirectory(support)
bulkhead_tests(common-tests FOLDER common RECURSE USES common-csp common-json test-support)
add_subdirectory(fuzz)
add_subdirectory(installed)
add_subdirectory(ipc)
add_subdirectory(limits)
add_subdirectory(browser-process)
add_subdirectory(puppeteer)
add_subdirectory(renderer-process)
add_subdirectory(pixels)
add_subdirectory(tools)
add_subdirectory(whole-browser)
