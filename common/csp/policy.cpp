#include "common/csp/policy.h"

#include <algorithm>
#include <set>
#include <utility>

#include "common/enum_names.h"
#include "common/text.h"

namespace bulkhead::csp {
namespace {

// A site's list can run to kilobytes, which would bury the rest of a console message.
constexpr std::size_t kLongestShownList = 200;

// https://w3c.github.io/webappsec-csp/#directive-fallback-list
std::vector<Directive> fallbacks_of(Directive directive) {
  using enum Directive;
  switch (directive) {
    case script_src_elem:
    case script_src_attr:
      return {directive, script_src, default_src};
    case style_src_elem:
    case style_src_attr:
      return {directive, style_src, default_src};
    case worker_src:
      return {directive, child_src, script_src, default_src};
    case frame_src:
      return {directive, child_src, default_src};
    case base_uri:
    case form_action:
    case frame_ancestors:
      return {directive};
    default:
      return {directive, default_src};
  }
}

bool loads_script(Directive directive) {
  return directive == Directive::script_src_elem || directive == Directive::worker_src;
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

}  // namespace

Directive directive_for(InlineKind kind) {
  switch (kind) {
    case InlineKind::event_handler:
      return Directive::script_src_attr;
    case InlineKind::style_element:
      return Directive::style_src_elem;
    case InlineKind::style_attribute:
      return Directive::style_src_attr;
    default:
      return Directive::script_src_elem;
  }
}

std::vector<std::string_view> split_policies(std::string_view list) {
  std::vector<std::string_view> policies;
  for (const std::string_view each : split(list, ",")) {
    if (!trim(each).empty()) policies.push_back(trim(each));
  }
  return policies;
}

// https://w3c.github.io/webappsec-csp/#parse-serialized-policy
Policy::Policy(SerializedPolicy source) : source_(std::move(source)) {
  std::set<std::string> seen;
  for (const std::string_view untrimmed : split(source_.text, ";")) {
    const std::string_view directive = trim(untrimmed);
    const std::string name = to_ascii_lower(directive.substr(0, directive.find_first_of(kAsciiWhitespace)));
    if (is_ascii(directive) && seen.insert(name).second)
      add_directive(name, trim(directive.substr(name.size())));
  }
}

void Policy::add_directive(const std::string& name, std::string_view value) {
  const bool needs_header = name == "sandbox" || name == "frame-ancestors" || name == "report-uri";
  if (needs_header && source_.is_from_meta) return;
  const auto& directives = enum_values_by_name<Directive>();
  if (const auto found = directives.find(name); found != directives.end()) {
    lists_.emplace(found->second, SourceList(value));
  } else if (name == "report-uri") {
    const std::vector<std::string_view> addresses = split(value);
    report_addresses_ = {addresses.begin(), addresses.end()};
  } else if (name == "sandbox" && is_enforced()) {
    sandbox_ = value;
  } else if (name == "upgrade-insecure-requests" && is_enforced()) {
    upgrades_insecure_requests_ = true;
  }
}

std::optional<Directive> Policy::governing(Directive directive) const {
  for (const Directive each : fallbacks_of(directive)) {
    if (lists_.contains(each)) return each;
  }
  return std::nullopt;
}

const SourceList* Policy::sources_for(Directive directive) const {
  const std::optional<Directive> found = governing(directive);
  return found ? &lists_.at(*found) : nullptr;
}

// https://w3c.github.io/webappsec-csp/#script-pre-request
const SourceList* Policy::sources_limiting(Directive directive, const Credentials& credentials) const {
  const SourceList* sources = sources_for(directive);
  if (sources == nullptr) return nullptr;
  const bool takes_nonce = loads_script(directive) || directive == Directive::style_src_elem;
  if (takes_nonce && sources->matches_nonce(credentials.nonce)) return nullptr;
  if (!loads_script(directive)) return sources;
  if (sources->matches_integrity(credentials.integrity)) return nullptr;
  if (!sources->has(Keyword::strict_dynamic)) return sources;
  // Trust then passes from script to script, and the URLs in the list count for nothing.
  static const SourceList nothing("'none'");
  return credentials.is_parser_inserted ? &nothing : nullptr;
}

bool Policy::allows_url(Directive directive, const Url& url, Hop hop, const Credentials& credentials) const {
  const SourceList* sources = sources_limiting(directive, credentials);
  return sources == nullptr || sources->matches_url(url, source_.self, hop);
}

// https://w3c.github.io/webappsec-csp/#match-element-to-source-list
bool Policy::allows_inline(InlineKind kind, const Digester& digest_of, const Credentials& credentials) const {
  const SourceList* sources = sources_for(directive_for(kind));
  if (sources == nullptr) return true;
  const bool is_style = kind == InlineKind::style_element || kind == InlineKind::style_attribute;
  const bool is_element = kind == InlineKind::script_element || kind == InlineKind::style_element;
  const bool is_strict_dynamic = !is_style && sources->has(Keyword::strict_dynamic);
  if (sources->has(Keyword::unsafe_inline) && !sources->has_nonces_or_hashes() && !is_strict_dynamic)
    return true;
  if (is_element && sources->matches_nonce(credentials.nonce)) return true;
  if (is_element && is_strict_dynamic && !credentials.is_parser_inserted) return true;
  return (is_element || sources->has(Keyword::unsafe_hashes)) && sources->matches_digest(digest_of);
}

bool Policy::allows_eval() const {
  const SourceList* sources = sources_for(Directive::script_src);
  return sources == nullptr || sources->has(Keyword::unsafe_eval);
}

bool Policy::allows_web_assembly() const {
  return allows_eval() || sources_for(Directive::script_src)->has(Keyword::wasm_unsafe_eval);
}

std::string Policy::describe_violation(Directive directive) const {
  const Directive broken = governing(directive).value();
  const std::string rule = enum_name(broken) + ' ' + shorten(lists_.at(broken).text(), kLongestShownList);
  return fmt::format("{} Content Security Policy directive \"{}\"",
                     is_enforced() ? "is blocked by the" : "breaks the report-only", trim(rule));
}

}  // namespace bulkhead::csp
