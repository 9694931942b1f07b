// An experiment's options: how they are declared, and how their values are read. Any thread.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/clock.h"
#include "common/result.h"

namespace bulkhead::experiments {

// Far more tabs, renderers or repeats than a machine or a day has room for.
inline constexpr std::int64_t kLargestCount = 10'000;

struct Option {
  enum class Kind {
    value,
    path,
    list,     // It may be given several times.
    setting,  // It says which cells there are, and may be a list.
  };

  std::string_view name;
  std::string_view placeholder;
  std::string_view help;
  Kind kind = Kind::value;
};

// The options that were given, by name. The first bad value is kept as the error, so that a reader need not
// check each step.
class OptionReader {
 public:
  explicit OptionReader(std::map<std::string, std::string, std::less<>> given) : given_(std::move(given)) {}

  bool has(std::string_view name) const { return given_.contains(name); }
  std::string text(std::string_view name, std::string_view fallback = {}) const;

  // The items of a list, each once, in their order.
  std::vector<std::string> items(std::string_view name, std::string_view fallback);
  std::vector<std::string> choices(std::string_view name, std::string_view fallback,
                                   const std::vector<std::string_view>& allowed);
  // Ascending.
  std::vector<std::int64_t> counts(std::string_view name, std::string_view fallback);

  std::int64_t count(std::string_view name, std::int64_t fallback, std::int64_t least = 1,
                     std::int64_t most = kLargestCount);
  std::int64_t milliseconds(std::string_view name, std::string_view fallback);
  double mebibytes(std::string_view name);

  // For one item of the list `name`.
  std::int64_t to_count(std::string_view name, std::string_view text, std::int64_t least = 1,
                        std::int64_t most = kLargestCount);
  double to_mebibytes(std::string_view name, std::string_view text);
  std::int64_t to_milliseconds(std::string_view name, std::string_view text);

  void reject(Error problem);
  const std::optional<Error>& problem() const { return problem_; }

 private:
  std::map<std::string, std::string, std::less<>> given_;
  std::optional<Error> problem_;
};

}  // namespace bulkhead::experiments
