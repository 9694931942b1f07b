bulkhead_test_program(channel-bench FOLDER channel USES ipc)

add_test(NAME "the channel benchmark runs" COMMAND channel-bench 1ms)
# A sanitizer holds on to freed memory.
add_test(NAME "the browser outlasts a short soak"
  COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/soak.mjs --browser=$<TARGET_FILE:bulkhead> --kills=60
  $<$<BOOL:${BULKHEAD_SANITIZERS}>:--growth=500> COMMAND_EXPAND_LISTS)
set_tests_properties("the channel benchmark runs" "the browser outlasts a short soak" PROPERTIES TIMEOUT 300)
