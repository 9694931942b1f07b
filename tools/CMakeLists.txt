add_subdirectory(bench)

# The rest mostly wait for a browser, so a quicker build is worth more than quicker code.
add_compile_options(${BULKHEAD_OPTIMISE_LIGHTLY})
add_subdirectory(site-server)
add_subdirectory(shell-client)
add_subdirectory(task-manager)
add_subdirectory(experiments)

# Only tools/lint builds it, since it needs Clang's headers.
_bulkhead_target(tidy-scope MODULE FOLDER linting/tidy-scope)
set_target_properties(tidy-scope PROPERTIES EXCLUDE_FROM_ALL ON)
target_include_directories(tidy-scope SYSTEM PRIVATE /usr/lib/llvm-19/include)
target_compile_options(tidy-scope PRIVATE -O0 -fno-rtti)
