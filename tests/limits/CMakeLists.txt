set(name "a page that passes each limit is refused, and goes on")
add_test(NAME ${name}
  COMMAND bulkhead run --root=${CMAKE_CURRENT_SOURCE_DIR} limits.html --timeout=10m --until-console=finished)
set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION Uncaught)
