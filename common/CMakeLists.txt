# Every program uses URLs, so url/ is built with its parent.
bulkhead_library(common SUBFOLDERS url
  LINKS Boost::headers fmt::fmt spdlog::spdlog Threads::Threads ICU::uc PkgConfig::libpsl)
bulkhead_library(common-json FOLDER json USES common LINKS Boost::json)
bulkhead_library(common-csp FOLDER csp USES common)
