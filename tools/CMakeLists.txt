add_subdirectory(site-server)
add_subdirectory(shell-client)
add_subdirectory(task-manager)
add_subdirectory(experiments)
