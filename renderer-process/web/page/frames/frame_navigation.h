// How a page sends a frame elsewhere, or opens a new one. The browser has the last word on both.
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate
#pragma once

#include <optional>
#include <string>

#include "renderer-process/web/page/frames/frame.h"

namespace bulkhead::web {

struct NavigationOptions {
  msg::HistoryHandling history = msg::HistoryHandling::push;
  std::optional<std::string> srcdoc;
  std::optional<msg::PostedForm> form;
  std::optional<msg::ReferrerPolicy> referrer_policy;  // In place of the initiator's.
  bool is_form_submission = false;                     // With either method.
};

// Throws a SecurityError if the initiator's sandbox forbids it.
void navigate(Window& initiator, Frame& target, const Url& url, NavigationOptions options);

// For `location`: the calling script is the initiator, and `url` is relative to its document.
void navigate_from_script(Frame& target, const std::string& url, msg::HistoryHandling history);

// For a link or a form, whose `rel` says whether there is a referrer, and whether a new window gets an
// opener. Without a `target`, a <base> decides.
void follow_link(Window& window, const dom::Element& link, const Url& url, std::string target,
                 std::optional<msg::PostedForm> form = std::nullopt);

void disown_opener(Window& window);

// window.open: https://html.spec.whatwg.org/multipage/nav-history-apis.html#window-open-steps
js::Root<Frame> open_window(Window& opener, const std::optional<std::string>& url,
                            const std::optional<std::string>& target,
                            const std::optional<std::string>& features);

}  // namespace bulkhead::web
