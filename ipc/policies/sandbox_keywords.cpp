#include "ipc/policies/sandbox_keywords.h"

#include <algorithm>
#include <string>
#include <utility>

#include "common/text.h"

namespace bulkhead {
namespace {

constexpr std::pair<std::string_view, msg::SandboxFlags> kLiftedBy[] = {
    {"allow-scripts", msg::kNoScripts},
    {"allow-same-origin", msg::kOpaqueOrigin},
    {"allow-forms", msg::kNoForms},
    {"allow-modals", msg::kNoDialogs},
    {"allow-popups", msg::kNoPopups},
    {"allow-top-navigation", msg::kNoTopNavigation},
    {"allow-top-navigation-by-user-activation", msg::kNoActivatedTopNavigation},
    {"allow-downloads", msg::kNoDownloads},
    {"allow-popups-to-escape-sandbox", msg::kPopupsInherit}};

}  // namespace

msg::SandboxFlags parse_sandbox_keywords(std::string_view text) {
  const std::string keywords = to_ascii_lower(text);
  msg::SandboxFlags flags = msg::kNoOutsideNavigation;
  for (const auto& [keyword, flag] : kLiftedBy) {
    if (std::ranges::count(split(keywords), keyword) == 0) flags |= flag;
  }
  return flags;
}

bool is_sandbox_keyword(std::string_view token) {
  return std::ranges::any_of(kLiftedBy, [&](const auto& lifted) { return lifted.first == token; });
}

}  // namespace bulkhead
