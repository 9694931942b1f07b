# These need the npm packages of package-lock.json, which tools/test installs.
function(bulkhead_node_test name script browser)
  add_test(NAME "${name}" COMMAND node --test-reporter=spec ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  set_tests_properties("${name}" PROPERTIES ENVIRONMENT "BROWSER=${browser}" TIMEOUT 300)
endfunction()

bulkhead_node_test("Puppeteer drives Bulkhead" puppeteer.test.mjs $<TARGET_FILE:bulkhead>)
bulkhead_node_test("the DevTools port withstands bad clients" protocol.test.mjs $<TARGET_FILE:bulkhead>)
bulkhead_node_test("the mouse and the keys cause Chromium's events" user_input.test.mjs $<TARGET_FILE:bulkhead>)

# The same script, to show that what it expects is what Chromium does.
find_program(CHROMIUM chromium)
if(CHROMIUM)
  bulkhead_node_test("Puppeteer drives Chromium" puppeteer.test.mjs ${CHROMIUM})
endif()
