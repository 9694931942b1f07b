#include "browser-process/network/hsts/hsts_store.h"

#include <algorithm>
#include <optional>

#include "common/http_rules.h"
#include "common/text.h"
#include "common/url/host.h"
#include "common/url/site.h"

namespace bulkhead {
namespace {

constexpr std::chrono::seconds kLongestHstsAge = std::chrono::days(365);  // Chromium's limit.

// A busy site renews its entry with every response, which is not worth a write to the profile each time.
constexpr std::chrono::seconds kLeastRenewal = std::chrono::hours(1);

struct HstsDirectives {
  std::optional<std::chrono::seconds> max_age;
  bool includes_subdomains = false;
};

std::string_view unquoted(std::string_view value) {
  const bool is_quoted = value.size() >= 2 && value.starts_with('"') && value.ends_with('"');
  return is_quoted ? value.substr(1, value.size() - 2) : value;
}

// https://www.rfc-editor.org/rfc/rfc6797#section-6.1. The result has no age if the header is malformed.
HstsDirectives parse_hsts(std::string_view header) {
  HstsDirectives directives;
  for (const std::string_view directive : split(header, ";")) {
    const std::size_t equals = directive.find('=');
    const bool has_value = equals != std::string_view::npos;
    const std::string name = to_ascii_lower(trim(directive.substr(0, equals)));
    if (name == "max-age") {
      const std::string_view age = has_value ? unquoted(trim(directive.substr(equals + 1))) : "";
      if (directives.max_age || age.empty() || !std::ranges::all_of(age, is_ascii_digit)) return {};
      directives.max_age = parse_seconds(age);
    } else if (name == "includesubdomains") {
      if (has_value || directives.includes_subdomains) return {};
      directives.includes_subdomains = true;
    } else if (!is_http_token(name) && (has_value || !name.empty())) {
      return {};
    }
  }
  return directives;
}

std::string_view without_final_dot(std::string_view host) {
  return host.substr(0, host.size() - (host.ends_with('.') ? 1 : 0));
}

std::string hsts_site(std::string_view host) {
  return Site::of({"https", std::string(host)}).serialize();
}

}  // namespace

void HstsStore::restore(const std::vector<HstsEntry>& saved, ChangeHandler on_change, WallTime now) {
  on_change_ = std::move(on_change);
  for (const HstsEntry& entry : saved) {
    entry.expires > now ? add(entry) : on_change_(entry, true);
  }
}

void HstsStore::note(const std::string& host, std::string_view header, WallTime now) {
  const HstsDirectives directives = parse_hsts(header);
  const std::string name(without_final_dot(host));
  // As in Chromium, one server on localhost cannot force HTTPS on those at its other ports.
  const bool is_localhost = name == "localhost" || name.ends_with(".localhost");
  if (!directives.max_age || is_ip_address(host) || is_localhost) return;
  if (directives.max_age->count() == 0) return remove(name);

  const HstsEntry entry{name, now + std::min(*directives.max_age, kLongestHstsAge),
                        directives.includes_subdomains};
  const Entries& entries = by_site_[hsts_site(name)];
  if (const auto old = entries.find(name); old != entries.end()) {
    const auto renewal = entry.expires - old->second.expires;
    const bool is_slight =
        renewal.count() >= 0 && renewal < std::min(kLeastRenewal, *directives.max_age / 100);
    if (is_slight && old->second.includes_subdomains == entry.includes_subdomains) return;
  }
  add(entry);
  if (on_change_) on_change_(entry, false);
}

bool HstsStore::requires_https(std::string_view host, WallTime now) const {
  if (by_site_.empty()) return false;
  std::string_view name = without_final_dot(host);
  for (bool is_subdomain = false;; is_subdomain = true) {
    if (const auto site = by_site_.find(hsts_site(name)); site != by_site_.end()) {
      const auto found = site->second.find(name);
      const HstsEntry* entry = found != site->second.end() ? &found->second : nullptr;
      if (entry != nullptr && entry->expires > now && (!is_subdomain || entry->includes_subdomains))
        return true;
    }
    const std::size_t dot = name.find('.');
    if (dot == std::string_view::npos) return false;
    name.remove_prefix(dot + 1);
  }
}

void HstsStore::add(const HstsEntry& entry) {
  if (by_site_[hsts_site(entry.host)].insert_or_assign(entry.host, entry).second) ++count_;
  if (count_ > kMostHosts) make_room();
}

void HstsStore::remove(const std::string& host) {
  const auto site = by_site_.find(hsts_site(host));
  if (site == by_site_.end()) return;
  const auto removed = site->second.extract(host);
  if (site->second.empty()) by_site_.erase(site);
  if (!removed) return;
  --count_;
  if (on_change_) on_change_(removed.mapped(), true);
}

void HstsStore::make_room() {
  const Entries& largest =
      std::ranges::max_element(by_site_, {}, [](const auto& site) { return site.second.size(); })->second;
  const std::string first_to_expire =
      std::ranges::min_element(largest, {}, [](const auto& entry) { return entry.second.expires; })->first;
  remove(first_to_expire);
}

}  // namespace bulkhead
