#include "tools/experiments/runner/experiment.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/json/json_reader.h"
#include "common/subprocess.h"

namespace bulkhead::experiments {

std::filesystem::path experiment_files() {
  return sibling_program("experiment-files");
}

std::string setting_text(const Setting& setting, const Cell& cell) {
  const boost::json::value& value = cell.at(setting.name);
  if (value.is_number()) return fmt::format("{}{}", number_of(cell, setting.name), setting.unit);
  return value.is_string() ? text_of(cell, setting.name) : "none";
}

std::vector<Setting> telling_settings(const Description& description, const std::vector<Cell>& cells) {
  std::vector<Setting> telling;
  for (const Setting& setting : description.settings) {
    const auto differs = [&](const Cell& cell) {
      return cell.at(setting.name) != cells.front().at(setting.name);
    };
    if (setting.is_on_axis || std::ranges::any_of(cells, differs)) telling.push_back(setting);
  }
  return telling;
}

std::string describe_cell(const std::vector<Setting>& settings, const Cell& cell) {
  std::vector<std::string> parts;
  parts.reserve(settings.size());
  for (const Setting& setting : settings) {
    parts.push_back(fmt::format("{} {}", setting.heading, setting_text(setting, cell)));
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

std::string counted(double count, std::string_view noun) {
  return fmt::format("{:g} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace bulkhead::experiments
