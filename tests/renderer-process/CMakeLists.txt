bulkhead_tests(loop-tests FOLDER loop USES renderer-loop)
bulkhead_tests(js-tests FOLDER js USES test-realm)
bulkhead_tests(encoding-tests FOLDER encoding USES renderer-encoding)
bulkhead_tests(html-tests FOLDER html USES renderer-html test-realm)
bulkhead_tests(xml-tests FOLDER xml USES renderer-xml test-realm)
bulkhead_tests(layout-tests FOLDER layout USES test-page)
bulkhead_tests(paint-tests FOLDER paint USES test-page)
bulkhead_tests(image-tests FOLDER image USES renderer-image LINKS PkgConfig::libturbojpeg)
bulkhead_tests(compositor-tests FOLDER compositor USES renderer-compositor test-support)

bulkhead_test_program(probing-renderer FOLDER probing-renderer USES renderer-zygote)
bulkhead_tests(sandbox-tests FOLDER sandbox USES test-support)
add_dependencies(sandbox-tests product probing-renderer)

bulkhead_tests(web-tests FOLDER web USES test-support)
add_dependencies(web-tests product)

# The pages whose output was recorded from Chromium.
set(pages ${PROJECT_SOURCE_DIR}/tests/pages)
file(GLOB cases CONFIGURE_DEPENDS RELATIVE ${pages} ${pages}/*/*.html)
foreach(case IN LISTS cases)
  add_test(NAME "${case} prints what Chromium prints" COMMAND node ${pages}/run.mjs --browser $<TARGET_FILE:bulkhead> ${case})
endforeach()
bulkhead_tests(dom-tests FOLDER dom USES renderer-dom-forms test-realm)
