bulkhead_library(task-view FOLDER view USES shell-client)
bulkhead_program(bulkhead-top USES task-view LINKS PkgConfig::ncursesw)
