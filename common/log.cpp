#include "common/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <memory>
#include <string>

#include "common/text.h"
#include "common/thread.h"

namespace bulkhead::log {
namespace {

std::unique_ptr<spdlog::logger> make_logger(std::string_view process_name) {
  auto logger = std::make_unique<spdlog::logger>(std::string(process_name),
                                                 std::make_shared<spdlog::sinks::stderr_sink_mt>());
  logger->set_pattern("%H:%M:%S.%e %l [%n %P %v");
  logger->set_level(spdlog::level::trace);
  return logger;
}

std::unique_ptr<spdlog::logger>& logger() {
  static auto instance = make_logger("bulkhead");
  return instance;
}

Level current_threshold = Level::warn;

}  // namespace

void start(std::string_view process_name, Level threshold) {
  logger() = make_logger(process_name);
  current_threshold = threshold;
}

void write(Level level, fmt::string_view format, fmt::format_args args) {
  if (level < current_threshold) return;
  // Our levels are spdlog's first five, in its order.
  logger()->log(static_cast<spdlog::level::level_enum>(level), "{}] {}", thread_name(),
                escape_for_terminal(fmt::vformat(format, args)));
}

}  // namespace bulkhead::log
