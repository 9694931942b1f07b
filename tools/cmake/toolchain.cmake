set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_DEBUG "-O0 -g1")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# For code that seldom runs, or mostly waits. It compiles a third faster.
set(BULKHEAD_OPTIMISE_LIGHTLY $<$<CONFIG:Release>:-O1>)

# The programs find each other by sitting in one folder.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include_directories(${PROJECT_SOURCE_DIR})

# A designated initialiser leaves fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -fstack-protector-strong)
if(BULKHEAD_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 reports both inside std::string and std::variant, where nothing is wrong.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
  # Up to 512 MiB, it then spends no time on collecting its own garbage.
  add_compile_options(--param=ggc-min-heapsize=524288)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # Without the first, ccache could never reuse a precompiled header. GCC 12's library trips over the second.
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp" -Wno-deprecated-declarations)
endif()

if(BULKHEAD_SANITIZERS)
  add_compile_options(-fsanitize=${BULKHEAD_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  # C libraries call back through pointers of a more general type.
  add_compile_options($<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)
  add_link_options(-fsanitize=${BULKHEAD_SANITIZERS})
endif()
if(BULKHEAD_FUZZERS)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_program(CCACHE ccache)
if(CCACHE)
  # The sloppiness is what lets ccache work with precompiled headers.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

find_program(MOLD mold)
if(MOLD)
  add_link_options(-fuse-ld=mold)
endif()
add_link_options(LINKER:--as-needed LINKER:-z,relro)
