# `cmake --install` and the Debian package. The programs look for each other and for their files in their own
# folder, so all go into one, and bin/ gets a link. The installed tree can be moved.
include(GNUInstallDirs)
set(BULKHEAD_INSTALL_DIR lib/bulkhead)

file(RELATIVE_PATH link_target /${CMAKE_INSTALL_BINDIR} /${BULKHEAD_INSTALL_DIR}/bulkhead)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/for-install)
file(CREATE_LINK ${link_target} ${PROJECT_BINARY_DIR}/for-install/bulkhead SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/for-install/bulkhead TYPE BIN)
install(FILES docs/bulkhead.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES README.md DESTINATION share/doc/bulkhead)
install(DIRECTORY docs DESTINATION share/doc/bulkhead PATTERN *.1 EXCLUDE)

# tools/setup.sh makes this list. Without it the browser uses the system's.
set(suffix_list ${PROJECT_SOURCE_DIR}/tools/public-suffixes/public_suffix_list.dafsa)
file(CREATE_LINK ${suffix_list} ${PROJECT_BINARY_DIR}/public_suffix_list.dafsa SYMBOLIC)
install(FILES ${suffix_list} DESTINATION ${BULKHEAD_INSTALL_DIR} OPTIONAL)

# bulkhead_files(FOLDER NAME)
#
# Puts FOLDER beside the programs as NAME. In the build it is a link, and so follows edits.
function(bulkhead_files folder name)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/${name} SYMBOLIC)
  install(DIRECTORY ${folder}/ DESTINATION ${BULKHEAD_INSTALL_DIR}/${name})
endfunction()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The Bulkhead project" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "small multi-process web browser")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Bulkhead gives each site a sandboxed process. It has a shell, a task manager,
experiments, and a DevTools server for Puppeteer.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION web)
# The libraries are found from the programs. These are the files that they read, and OpenSSL, which is loaded
# on first use.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ca-certificates, fonts-dejavu-core, fonts-liberation, libjs-chart.js, libssl3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS chromium)
include(CPack)
