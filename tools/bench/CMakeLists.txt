bulkhead_test_program(channel-bench FOLDER channel USES ipc)

add_test(NAME "the channel benchmark runs" COMMAND channel-bench 1ms)
if(BULKHEAD_SANITIZERS)
  set(soak_options --growth=500)  # A sanitizer holds on to freed memory.
endif()
add_test(NAME "the browser outlasts a short soak"
  COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/soak.mjs --browser=$<TARGET_FILE:bulkhead> --kills=60 ${soak_options})
set_tests_properties("the channel benchmark runs" "the browser outlasts a short soak" PROPERTIES TIMEOUT 300)
