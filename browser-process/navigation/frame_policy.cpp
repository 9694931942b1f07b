#include "browser-process/navigation/frame_policy.h"

#include <algorithm>
#include <set>

#include "browser-process/navigation/navigation_policy.h"
#include "common/url/trustworthy.h"

namespace bulkhead {
namespace {

// The frame or one of its ancestors is the document itself, or has its origin.
bool has_authority_over(const DocumentHost& from, const Frame* frame) {
  for (; frame != nullptr; frame = frame->parent()) {
    if (frame->document() != nullptr && frame->document()->origin() == from.origin()) return true;
  }
  return false;
}

// https://html.spec.whatwg.org/multipage/browsing-the-web.html#allowed-to-navigate, and Chromium's rule that
// a frame of another origin must be the initiator's top, or be tied to it by an opener.
bool is_allowed_to_navigate(const DocumentHost& from, const Frame& target) {
  const Frame& own = from.frame();
  if (&target == &own || std::ranges::count(target.ancestor_documents(), &from) > 0) return true;
  if (&target == &own.tab().main_frame()) {
    return !from.is_sandboxed(msg::kNoTopNavigation) ||
           (!from.is_sandboxed(msg::kNoActivatedTopNavigation) && from.user_activation().is_transient());
  }
  if (from.is_sandboxed(msg::kNoOutsideNavigation)) return target.opener() == &own;
  if (has_authority_over(from, &target)) return true;
  return target.parent() == nullptr &&
         (own.tab().main_frame().opener() == &target || has_authority_over(from, target.opener()));
}

// It has the top page's origin, or a document that may do so has given it `allow-top-navigation`.
bool may_navigate_top_unasked(const DocumentHost& from) {
  const Frame& frame = from.frame();
  if (from.origin() == frame.tab().main_frame().document()->origin()) return true;
  return frame.sandbox() != 0 && may_navigate_top_unasked(*frame.parent()->document());
}

// Chromium's rule against frames, such as advertisements, that send their tab to another site.
bool takes_tab_away_unasked(const DocumentHost& from, const Frame& target, const Url& url) {
  if (&target != &from.frame().tab().main_frame() || from.user_activation().is_sticky()) return false;
  return !may_navigate_top_unasked(from) && Site::of(Origin::of(url)) != from.top_level_site();
}

// As in Chromium, a page may hold itself once.
bool would_nest_without_end(const Frame& frame, const Url& url) {
  const auto has_url = [&](const DocumentHost* ancestor) {
    return ancestor->url().without_fragment() == url.without_fragment();
  };
  return url.scheme() != "about" && std::ranges::count_if(frame.ancestor_documents(), has_url) > 1;
}

}  // namespace

Status check_may_navigate(const DocumentHost& from, const Frame& target, const Url& url) {
  if (!is_allowed_to_navigate(from, target)) return fail("that frame is not this page's to navigate");
  if (takes_tab_away_unasked(from, target, url))
    return fail("a frame of another origin cannot navigate the top page before the user has clicked in it");
  if (would_nest_without_end(target, url)) return fail("the page already holds itself");
  if (target.parent() != nullptr && url.scheme() == "data") return {};
  return check_page_may_open(from.origin(), url);
}

Status check_frame_options(const NavigationResponse& response, const Frame& frame) {
  if (frame.parent() == nullptr) return {};
  const std::set<std::string> options(response.frame_options.begin(), response.frame_options.end());
  const auto is_same_origin = [&](const DocumentHost* ancestor) {
    return ancestor->origin() == Origin::of(response.url);
  };
  const bool conflicts =
      options.size() > 1 && (options.contains("sameorigin") || options.contains("allowall"));
  if (conflicts || options.contains("deny") ||
      (options.contains("sameorigin") && !std::ranges::all_of(frame.ancestor_documents(), is_same_origin))) {
    return fail("its X-Frame-Options header forbids showing it in this frame");
  }
  return {};
}

OpenerPolicy opener_policy_of(const NavigationResponse& response, bool has_embedder_policy) {
  if (response.opener_policy.size() != 1 || !is_potentially_trustworthy(response.url))
    return OpenerPolicy::unsafe_none;
  const std::string& item = response.opener_policy.front();
  const std::string value = item.substr(0, item.find(';'));
  if (value == "same-origin")
    return has_embedder_policy ? OpenerPolicy::same_origin_plus_coep : OpenerPolicy::same_origin;
  return value == "same-origin-allow-popups" ? OpenerPolicy::same_origin_allow_popups
                                             : OpenerPolicy::unsafe_none;
}

bool must_leave_group(const Frame& frame, OpenerPolicy next_policy, const Origin& next_origin) {
  // A tab that is alone in its group has no ties to cut.
  if (frame.parent() != nullptr || frame.group()->main_frames().size() == 1) return false;
  const DocumentHost* old = frame.document();
  const OpenerPolicy old_policy = old != nullptr ? old->opener_policy() : OpenerPolicy::unsafe_none;
  if (next_policy != OpenerPolicy::unsafe_none)
    return old_policy != next_policy || old->origin() != next_origin;
  if (old_policy == OpenerPolicy::same_origin_allow_popups) return !old->is_initial();
  return old_policy != OpenerPolicy::unsafe_none;
}

}  // namespace bulkhead
