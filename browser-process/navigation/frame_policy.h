// The rules that depend on where a frame stands among other frames. For the ui thread; they change nothing.
#pragma once

#include "browser-process/tabs/tab.h"

namespace bulkhead {

// Whether a document may send a frame of its group to a URL.
Status check_may_navigate(const DocumentHost& from, const Frame& target, const Url& url);

// https://html.spec.whatwg.org/multipage/speculative-loading.html#the-x-frame-options-header
Status check_frame_options(const NavigationResponse& response, const Frame& frame);

// https://html.spec.whatwg.org/multipage/browsers.html#cross-origin-opener-policies
OpenerPolicy opener_policy_of(const NavigationResponse& response, bool has_embedder_policy);
bool must_leave_group(const Frame& frame, OpenerPolicy next_policy, const Origin& next_origin);

}  // namespace bulkhead
