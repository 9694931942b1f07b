#include "renderer-process/web/page/frames/frame_navigation.h"

#include <algorithm>

#include "common/text.h"
#include "common/url/percent_encoding.h"
#include "renderer-process/encoding/decoder.h"
#include "renderer-process/web/page/frames/frame_registry.h"
#include "renderer-process/web/page/frames/user_activation.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/values/data/blob_urls.h"

namespace bulkhead::web {
namespace {

// https://html.spec.whatwg.org/multipage/browsing-the-web.html#allowed-to-navigate
bool sandbox_allows(Window& initiator, const Frame& target) {
  Frame& own = initiator.frame();
  if (own.contains(target)) return true;
  if (&target == &own.root()) {
    return !initiator.is_sandboxed(msg::kNoTopNavigation) ||
           (!initiator.is_sandboxed(msg::kNoActivatedTopNavigation) &&
            UserActivation::of(initiator).is_active());
  }
  return !initiator.is_sandboxed(msg::kNoOutsideNavigation) || target.opener == &own;
}

void run_javascript_url(Window& initiator, Window& window, const Url& url) {
  const std::string code = encoding::decode(percent_decode(url.href().substr(url.protocol().size())));
  const auto allows = [text = url.protocol() + code](Window& each) {
    return each.policies().allows_inline(csp::InlineKind::javascript_url, text, nullptr);
  };
  if (!window.is_scripting_enabled() || !allows(initiator) || (&window != &initiator && !allows(window)))
    return;
  const auto run = [&window, code] {
    window.run_classic_script({code, window.document().url().href(), window.base_url().href()});
  };
  // The priority is that of DOMContentLoaded, so a page cannot finish loading before the code has run.
  window.tasks().post({.source = loop::TaskSource::navigation,
                       .name = "run a javascript: URL",
                       .queued_by = window.line_to_explain(),
                       .priority = loop::Priority::user_blocking,
                       .steps = run});
}

// https://html.spec.whatwg.org/multipage/document-sequences.html#the-rules-for-choosing-a-navigable
Frame* existing_frame_for(Window& window, const std::string& name) {
  Frame& own = window.frame();
  if (name.empty() || equals_ignoring_case(name, "_self")) return &own;
  if (equals_ignoring_case(name, "_parent")) return own.parent_for_script();
  if (equals_ignoring_case(name, "_top")) return own.top_for_script();
  return equals_ignoring_case(name, "_blank") ? nullptr : window.frames().find_by_name(own, name);
}

js::Root<Frame> show_in_frame(Window& window, const std::optional<Url>& url, const std::string& target,
                              bool no_opener, NavigationOptions options) {
  if (window.is_shut_down()) return nullptr;
  js::Root<Frame> frame = existing_frame_for(window, target);
  if (!frame) {
    const std::string name = equals_ignoring_case(target, "_blank") ? "" : shorten(target, msg::kLongestName);
    if (window.is_sandboxed(msg::kNoPopups)) {
      window.print(msg::ConsoleLevel::warn, "a sandboxed frame needs allow-popups to open a window");
    } else if (no_opener && !options.form && !(url && url->scheme() == "blob")) {
      window.environment().send(msg::OpenUnrelatedTab{window.environment().document, url.value_or(Url()),
                                                      name, options.referrer_policy});
    } else {
      frame = window.frames().open_popup(window, name);
      if (frame && no_opener) disown_opener(*frame->window);
    }
    if (!window.is_sandboxed(msg::kNoPopups)) UserActivation::consume(window);
    if (!frame || url == Url()) return frame;
  }
  if (url) navigate(window, *frame, *url, std::move(options));
  return no_opener ? nullptr : frame;
}

std::string_view base_target(const dom::Document& document) {
  const auto names_target = [](const dom::Element& each) {
    return each.is_html("base"_name) && each.has_attribute("target"_name);
  };
  const dom::Element* base =
      document.head() == nullptr ? nullptr : document.head()->find_descendant(names_target);
  return base == nullptr ? "" : base->attribute_or_empty("target"_name);
}

// `list` is a link's `rel`, or window.open's features.
bool has_word(std::string_view list, std::string_view word) {
  const std::string lower = to_ascii_lower(list);
  return std::ranges::any_of(split(lower, " \t\n,"), [&](std::string_view each) {
    return each == word || each == std::string(word) + "=yes" || each == std::string(word) + "=1" ||
           each == std::string(word) + "=true";
  });
}

bool asks_for_no_opener(std::string_view list) {
  return has_word(list, "noopener") || has_word(list, "noreferrer");
}

}  // namespace

void navigate(Window& initiator, Frame& target, const Url& url, NavigationOptions options) {
  if (target.is_removed || !initiator.is_active()) return;
  if (!sandbox_allows(initiator, target))
    throw js::dom_exception("SecurityError", "a sandboxed frame may not navigate that frame");

  Window* local = target.window;
  if (url.scheme() == "javascript") {
    if (local != nullptr && initiator.is_same_origin(*local)) run_javascript_url(initiator, *local, url);
    return;
  }
  if (local != nullptr) {
    const Url& current = local->document().url();
    if ((url == current && !options.form) || local->is_initial())
      options.history = msg::HistoryHandling::replace;
    if (!options.form && url.fragment() && url.without_fragment() == current.without_fragment())
      return local->navigate_to_fragment(url, options.history);
  }
  std::optional<msg::BlobContents> blob;
  if (const std::shared_ptr<const BlobData> data = url.scheme() == "blob" ? resolve_blob_url(url) : nullptr) {
    if (data->bytes.size() > msg::kLargestPostedForm) {
      return initiator.print(msg::ConsoleLevel::warn, fmt::format("a frame can show a blob of at most {} MiB",
                                                                  msg::kLargestPostedForm >> 20));
    }
    blob = {shorten(data->type, msg::kLongestName), data->bytes};
    options.form.reset();
  }
  if (target.owner != nullptr) target.is_loading = true;
  initiator.environment().send(msg::RequestNavigation{.document = initiator.environment().document,
                                                      .target = target.id,
                                                      .url = url,
                                                      .history = options.history,
                                                      .srcdoc = std::move(options.srcdoc),
                                                      .form = std::move(options.form),
                                                      .referrer_policy = options.referrer_policy,
                                                      .is_form_submission = options.is_form_submission,
                                                      .blob = std::move(blob)});
}

void disown_opener(Window& window) {
  window.frame().opener = nullptr;
  window.environment().send(msg::DisownOpener{window.environment().document});
}

void navigate_from_script(Frame& target, const std::string& url, msg::HistoryHandling history) {
  Window& initiator = Window::calling();
  // A page that moves on before it has loaded is only a redirect, and leaves no entry in the history.
  if (target.window != nullptr && !target.window->has_loaded()) history = msg::HistoryHandling::replace;
  navigate(initiator, target, initiator.parse_url(url), {.history = history});
}

void follow_link(Window& window, const dom::Element& link, const Url& url, std::string target,
                 std::optional<msg::PostedForm> form) {
  if (target.empty()) target = base_target(window.document());
  const std::string_view rel = link.attribute_or_empty("rel"_name);
  const bool no_opener =
      asks_for_no_opener(rel) || (equals_ignoring_case(target, "_blank") && !has_word(rel, "opener"));
  const bool is_form = link.is_html("form"_name);
  if (is_form && !window.policies().allows_form_action(url)) return;
  NavigationOptions options{.form = std::move(form), .is_form_submission = is_form};
  if (!is_form) options.referrer_policy = referrer_policy_of(link);
  if (has_word(rel, "noreferrer")) options.referrer_policy = msg::ReferrerPolicy::no_referrer;
  try {
    show_in_frame(window, url, target, no_opener, std::move(options));
  } catch (const js::Exception& refusal) {
    if (refusal.is_termination) throw;
    window.print(msg::ConsoleLevel::warn, js::describe(refusal).message);
  }
}

js::Root<Frame> open_window(Window& opener, const std::optional<std::string>& url,
                            const std::optional<std::string>& target,
                            const std::optional<std::string>& features) {
  const std::optional<Url> parsed =
      url && !url->empty() ? std::optional(Window::calling().parse_url(*url)) : std::nullopt;
  NavigationOptions options;
  if (has_word(features.value_or(""), "noreferrer"))
    options.referrer_policy = msg::ReferrerPolicy::no_referrer;
  return show_in_frame(opener, parsed, target && !target->empty() ? *target : "_blank",
                       asks_for_no_opener(features.value_or("")), std::move(options));
}

}  // namespace bulkhead::web
