// Logging to standard error, through spdlog. Each line names its process and thread. Any thread.
#pragma once

#include <boost/describe/enum.hpp>
#include <fmt/core.h>

#include <string_view>
#include <utility>

namespace bulkhead::log {

BOOST_DEFINE_ENUM_CLASS(Level, trace, debug, info, warn, error, off)

// Call it before a second thread starts. `process_name` is such as "browser" or "renderer".
void start(std::string_view process_name, Level threshold);
void write(Level level, fmt::string_view format, fmt::format_args args);

template <typename... Args>
void debug(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::debug, format, fmt::make_format_args(args...));
}

template <typename... Args>
void info(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::info, format, fmt::make_format_args(args...));
}

template <typename... Args>
void warn(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::warn, format, fmt::make_format_args(args...));
}

template <typename... Args>
void error(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::error, format, fmt::make_format_args(args...));
}

}  // namespace bulkhead::log
