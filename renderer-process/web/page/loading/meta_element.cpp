#include "renderer-process/web/page/loading/meta_element.h"

#include <utility>

#include "common/text.h"
#include "ipc/policies/policy_container.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/web/page/frames/frame_links.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/loading/refresh.h"

namespace bulkhead::web {
namespace {

constexpr std::pair<std::string_view, msg::ReferrerPolicy> kLegacyReferrerPolicies[] = {
    {"never", msg::ReferrerPolicy::no_referrer},
    {"none", msg::ReferrerPolicy::no_referrer},
    {"default", msg::ReferrerPolicy::strict_origin_when_cross_origin},
    {"always", msg::ReferrerPolicy::unsafe_url},
    {"origin-when-crossorigin", msg::ReferrerPolicy::origin_when_cross_origin}};

// The browser is told too: it applies frame-src, and copies the policies to the frames that inherit them.
void add_content_policies(Window& window, std::string_view list) {
  const Environment& page = window.environment();
  for (const std::string_view text : csp::split_policies(list)) {
    const Status added = window.policies().add(policy_from_meta(text, page.url, page.origin));
    if (!added)
      return window.print(msg::ConsoleLevel::error, "a <meta> is ignored, as " + added.error().message);
    page.send(msg::AddContentPolicy{page.document, std::string(text)});
  }
}

void set_referrer_policy(Window& window, std::string_view content) {
  const std::optional<msg::ReferrerPolicy> policy = parse_meta_referrer(content);
  if (!policy) return;
  window.policies().set_referrer_policy(*policy);
  window.environment().send(msg::SetReferrerPolicy{window.environment().document, *policy});
}

// Removing the element undoes nothing.
class MetaElement final : public dom::Element {
 public:
  using Element::Element;

  bool has_connection_steps() const override { return true; }
  void after_connection() override { apply(); }
  void after_attribute_change(const dom::Name& name) override {
    if (name == "content"_name || name == "http-equiv"_name || name == "name"_name) apply();
  }

 private:
  void apply() const {
    Window* window = is_connected() && !is_in_shadow_tree() ? window_of(*this) : nullptr;
    if (window == nullptr) return;
    const std::string_view content = attribute_or_empty("content"_name);
    if (equals_ignoring_case(attribute_or_empty("name"_name), "referrer"))
      set_referrer_policy(*window, content);
    const std::string pragma = to_ascii_lower(attribute_or_empty("http-equiv"_name));
    if (pragma == "refresh") {
      request_refresh(*window, content);
    } else if (pragma == "content-security-policy" && closest_html("head"_name) != nullptr) {
      add_content_policies(*window, content);
    } else if (pragma == "content-security-policy") {
      window->print(msg::ConsoleLevel::error,
                    "a Content Security Policy in a <meta> outside <head> is ignored");
    } else if (pragma == "content-security-policy-report-only") {
      window->print(msg::ConsoleLevel::error, "a report-only Content Security Policy in a <meta> is ignored");
    }
  }
};

}  // namespace

std::optional<msg::ReferrerPolicy> parse_meta_referrer(std::string_view content) {
  for (const auto& [name, policy] : kLegacyReferrerPolicies) {
    if (equals_ignoring_case(content, name)) return policy;
  }
  return referrer_policy_named(content);
}

void define_meta_element() {
  dom::define_element<MetaElement>("meta"_name);
}

}  // namespace bulkhead::web
