#include "common/memory_sizes.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "common/numbers.h"
#include "common/text.h"

namespace bulkhead {

Result<std::uint64_t> parse_memory_size(std::string_view text) {
  constexpr double kMiB = 1024;
  constexpr double kGiB = 1024 * kMiB;
  constexpr double kLargest = 1e6 * kGiB;
  const std::map<std::string, double> kib_in{{"m", kMiB}, {"mb", kMiB}, {"mib", kMiB},
                                             {"g", kGiB}, {"gb", kGiB}, {"gib", kGiB}};
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const auto unit = kib_in.find(to_ascii_lower(trim(text.substr(digits))));
  const double kib =
      unit != kib_in.end() ? parse_number<double>(text.substr(0, digits)).value_or(0) * unit->second : 0;
  if (kib < 1 || kib > kLargest) return fail("\"{}\" is not a size, such as 512M or 2G", text);
  return static_cast<std::uint64_t>(std::round(kib));
}

std::string format_mebibytes(std::uint64_t kib) {
  return fmt::format("{:.1f} MiB", static_cast<double>(kib) / 1024);
}

}  // namespace bulkhead
