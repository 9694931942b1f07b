#include "browser-process/network/types/host_resolver_rules.h"

#include <fnmatch.h>

#include <charconv>

#include "common/text.h"
#include "common/url/host.h"
#include "common/url/url_parser.h"

namespace bulkhead {
namespace {

std::optional<std::uint16_t> parse_port(std::string_view digits) {
  std::uint16_t port = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), port);
  if (error != std::errc() || end != digits.end() || port == 0) return std::nullopt;
  return port;
}

// Only `*` and `?` are wildcards: the brackets of an IPv6 address are not.
std::string to_fnmatch_pattern(std::string_view text) {
  std::string pattern;
  for (const char c : text) {
    if (c == '[' || c == '\\') pattern += '\\';
    pattern += to_ascii_lower(c);
  }
  return pattern;
}

bool matches_pattern(const std::string& pattern, const std::string& text) {
  return ::fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

}  // namespace

std::string HostAndPort::serialize() const {
  return fmt::format("{}:{}", host, port);
}

Result<HostResolverRules> HostResolverRules::parse(std::string_view text) {
  HostResolverRules rules;
  for (const std::string_view part : split(text, ",")) {
    if (trim(part).empty()) continue;
    Result<Rule> rule = parse_rule(part);
    if (!rule) return fail("bad host resolver rule \"{}\": {}", trim(part), rule.error().message);
    rules.rules_.push_back(std::move(*rule));
  }
  return rules;
}

Result<HostResolverRules::Rule> HostResolverRules::parse_rule(std::string_view text) {
  const std::vector<std::string_view> words = split(text);
  const bool is_exclude = words.size() == 2 && equals_ignoring_case(words[0], "EXCLUDE");
  const bool is_map = words.size() == 3 && equals_ignoring_case(words[0], "MAP");
  if (!is_exclude && !is_map) return fail("expected MAP PATTERN HOST[:PORT] or EXCLUDE PATTERN");

  Rule rule{.pattern = to_fnmatch_pattern(words[1])};
  if (is_exclude) {
    rule.action = Action::exclude;
  } else if (words[2] == "~NOTFOUND" || words[2] == "^NOTFOUND") {
    rule.action = Action::not_found;
  } else {
    const auto [host_text, port_text] = UrlParser::split_host_and_port(words[2]);
    const Result<std::string> host = parse_host(host_text);
    if (!host || host->empty() || host->starts_with('~')) return fail("it maps to an invalid host");
    rule.host = *host;
    rule.port = port_text ? parse_port(*port_text) : std::nullopt;
    if (port_text && !rule.port) return fail("its port is not a number from 1 to 65535");
  }
  return rule;
}

std::optional<HostAndPort> HostResolverRules::apply(const HostAndPort& server) const {
  for (const Rule& rule : rules_) {
    if (!matches_pattern(rule.pattern, server.host) && !matches_pattern(rule.pattern, server.serialize()))
      continue;
    if (rule.action == Action::exclude) break;
    if (rule.action == Action::not_found) return std::nullopt;
    return HostAndPort{rule.host, rule.port.value_or(server.port)};
  }
  return server;
}

}  // namespace bulkhead
