#include "browser-process/network/request/requester.h"

namespace bulkhead {

Requester Requester::of(const DocumentToken& document) {
  return {.target = Target::resource,
          .origin = document.origin,
          .embedder = document.origin,
          .embedder_policy = document.embedder_policy,
          .top_level_site = document.top_level_site,
          .has_cross_site_ancestor = document.has_cross_site_ancestor,
          .tab = document.tab,
          .browser_context = document.browser_context};
}

Requester Requester::of(const NavigationSource& source) {
  return {.target = source.top_level_site ? Target::subframe : Target::tab,
          .origin = source.initiator,
          .embedder = source.parent_origin,
          .embedder_policy = source.parent_embedder_policy,
          .top_level_site = source.top_level_site,
          .has_cross_site_ancestor = source.has_cross_site_frames,
          .has_user_activation = source.has_user_activation,
          .is_reload = source.is_reload,
          .tab = source.tab,
          .browser_context = source.browser_context};
}

Site Requester::top_level_site_for(const Url& url) const {
  return top_level_site ? *top_level_site : Site::of(Origin::of(url));
}

bool Requester::is_first_party(const Url& url) const {
  return !top_level_site || (!has_cross_site_ancestor && top_level_site == Site::of(Origin::of(url)));
}

}  // namespace bulkhead
