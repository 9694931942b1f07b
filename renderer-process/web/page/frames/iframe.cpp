#include "renderer-process/web/page/frames/iframe.h"

#include <algorithm>

#include "common/text.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/page/frames/frame_navigation.h"
#include "renderer-process/web/page/frames/frame_registry.h"
#include "renderer-process/web/page/frames/window.h"

namespace bulkhead::web {
namespace {

constexpr std::pair<std::string_view, msg::SandboxFlags> kLiftedBy[] = {
    {"allow-scripts", msg::kNoScripts},
    {"allow-same-origin", msg::kOpaqueOrigin},
    {"allow-forms", msg::kNoForms},
    {"allow-modals", msg::kNoDialogs},
    {"allow-popups", msg::kNoPopups},
    {"allow-top-navigation", msg::kNoTopNavigation},
    {"allow-popups-to-escape-sandbox", msg::kPopupsInherit}};

// https://html.spec.whatwg.org/multipage/browsers.html#parse-a-sandboxing-directive
msg::SandboxFlags sandbox_of(const dom::Element& iframe) {
  if (!iframe.has_attribute("sandbox")) return 0;
  const std::string keywords = to_ascii_lower(iframe.attribute_or_empty("sandbox"));
  msg::SandboxFlags flags = msg::kNoOutsideNavigation;
  for (const auto& [keyword, flag] : kLiftedBy) {
    if (std::ranges::count(split(keywords), keyword) == 0) flags |= flag;
  }
  return flags;
}

// https://html.spec.whatwg.org/multipage/iframe-embed-object.html#process-the-iframe-attributes
void load_content(Window& window, Frame& frame, bool is_new) {
  const js::Root<dom::Element> iframe = frame.owner;
  const auto history =
      window.has_loaded() && !is_new ? msg::HistoryHandling::push : msg::HistoryHandling::replace;
  if (const std::string* html = iframe->attribute("srcdoc")) {
    return navigate(window, frame, *Url::parse("about:srcdoc"), history, shorten(*html, msg::kLongestText));
  }
  const std::string_view src = trim(iframe->attribute_or_empty("src"));
  const Url url = src.empty() ? Url() : window.document().resolve(src).value_or(Url());
  if (!is_new || url != Url()) navigate(window, frame, url, history);
  if (is_new && !frame.is_loading) iframe->fire("load");
}

dom::Document* content_document(dom::Element& iframe) {
  const Frame* frame = content_frame(iframe);
  const Window* window = frame == nullptr ? nullptr : frame->accessible_window();
  return window == nullptr ? nullptr : &window->document();
}

}  // namespace

Frame* content_frame(dom::Element& iframe) {
  const auto* window = js::as<Window>(iframe.document().window());
  return window == nullptr ? nullptr : window->frame().child_owned_by(iframe);
}

bool is_sandbox_keyword(std::string_view token) {
  return std::ranges::any_of(kLiftedBy, [&](const auto& lifted) { return lifted.first == token; });
}

void iframe_inserted(Window& window, dom::Element& iframe) {
  if (!iframe.is_connected() || &iframe.document() != &window.document() || content_frame(iframe) != nullptr)
    return;
  if (const js::Root<Frame> frame = window.frames().create_child(window, iframe, sandbox_of(iframe))) {
    load_content(window, *frame, true);
  }
}

void iframe_attribute_changed(Window& window, dom::Element& iframe, const std::string& name) {
  const js::Root<Frame> frame = content_frame(iframe);
  if (!frame) return;
  if (name == "srcdoc" || (name == "src" && !iframe.has_attribute("srcdoc")))
    load_content(window, *frame, false);
  if (name == "sandbox") {
    window.environment().send(
        msg::SetChildSandbox{window.environment().document, frame->id, sandbox_of(iframe)});
  }
}

void remove_frames_within(Window& window, const dom::Node& removed) {
  std::vector<js::Root<Frame>> leaving;
  for (Frame* child : window.frame().children) {
    if (child->owner != nullptr && removed.contains(child->owner)) leaving.emplace_back(child);
  }
  for (const js::Root<Frame>& child : leaving) {
    // After its unload events, so that the browser still passes on what they send.
    window.frames().remove(*child);
    window.environment().send(msg::RemoveChildFrame{window.environment().document, child->id});
  }
  if (!leaving.empty()) window.check_ready_to_load();
}

void frame_stopped_loading(Frame& child, bool has_loaded) {
  child.is_loading = false;
  if (child.owner == nullptr) return;
  const js::Root<Window> parent = child.parent->window;
  const js::RealmScope realm(*parent);
  if (has_loaded) child.owner->fire("load");
  parent->check_ready_to_load();
}

void bind_iframe() {
  js::Binder<dom::Element>(dom::interface_of_tag("iframe"), kWindow)
      .getter("contentWindow", content_frame)
      .getter("contentDocument", content_document);
}

}  // namespace bulkhead::web
