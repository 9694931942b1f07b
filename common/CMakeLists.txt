bulkhead_library(common RECURSE
  LINKS Boost::headers fmt::fmt spdlog::spdlog Threads::Threads ICU::uc PkgConfig::libpsl)
