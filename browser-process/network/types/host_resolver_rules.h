// The rules of `--host-resolver-rules`, which redirect connections without changing URLs. A value; any
// thread.
//
//   MAP *.test 127.0.0.1, MAP a.example:80 127.0.0.1:8000, EXCLUDE localhost, MAP * ~NOTFOUND
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/result.h"

namespace bulkhead {

struct HostAndPort {
  std::string host;  // As in a URL: IPv6 has its brackets.
  std::uint16_t port = 0;

  std::string serialize() const;
  auto operator<=>(const HostAndPort&) const = default;
};

class HostResolverRules {
 public:
  // An error quotes the rule that is wrong.
  static Result<HostResolverRules> parse(std::string_view text);

  // Where to connect for `server`, by the first rule that matches. None if it is mapped to ~NOTFOUND.
  std::optional<HostAndPort> apply(const HostAndPort& server) const;

 private:
  enum class Action { map, exclude, not_found };

  struct Rule {
    std::string pattern;
    Action action = Action::map;
    std::string host;
    std::optional<std::uint16_t> port;
  };

  static Result<Rule> parse_rule(std::string_view text);

  std::vector<Rule> rules_;
};

}  // namespace bulkhead
