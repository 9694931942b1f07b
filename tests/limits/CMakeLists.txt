add_test(NAME "a page that passes each limit is refused, and goes on"
  COMMAND bulkhead run --root=${CMAKE_CURRENT_SOURCE_DIR} limits.html --strict --timeout=2m "--until-console=all held")
