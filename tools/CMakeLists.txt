add_subdirectory(site-server)
add_subdirectory(experiments)
