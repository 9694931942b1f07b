function(installed_test case name)
  add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed_test.sh ${PROJECT_BINARY_DIR} ${case})
  # Each install writes its manifest into the build.
  set_tests_properties(${name} PROPERTIES TIMEOUT 120 SKIP_REGULAR_EXPRESSION "SKIPPED:" RESOURCE_LOCK install)
endfunction()

installed_test(demo "installed, it runs the demo and an experiment for a user with no HOME")
installed_test(container "installed, it runs as process 1 with the checkout out of reach")
installed_test(control_group "in a control group with a memory limit, there is a budget by default")
installed_test(cache "scripts run when the engine's cache is for another engine, or is gone")
installed_test(limits "the descriptor limit is raised, and running out of processes fails only the new tab")
installed_test(threads "running out of threads fails only the new tab, with its cause")
installed_test(descriptors "running out of descriptors fails only the new tab, with its cause")
installed_test(addresses "pages run in 2 GiB of addresses, without the compilers")
