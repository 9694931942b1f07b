// Who is behind a request, as the browser knows it: from a document's token, or from ui. A value; any thread.
#pragma once

#include <optional>

#include "browser-process/network/types/network_types.h"

namespace bulkhead {

struct Requester {
  // What the response is for. A navigation may go anywhere, because ui picks a renderer to suit its response.
  enum class Target { resource, subframe, tab };

  static Requester of(const DocumentToken& document);
  static Requester of(const NavigationSource& source);

  bool is_navigation() const { return target != Target::resource; }
  // The site in the address bar once `url` has loaded. Caches and partitioned cookies are kept apart by it.
  Site top_level_site_for(const Url& url) const;
  // Whether `url` and every document that will be around it are of one site.
  bool is_first_party(const Url& url) const;

  Target target = Target::tab;
  std::optional<Origin> origin;  // None if it is the user.

  // These describe the document that will hold the response, so a tab's navigation has none of them.
  std::optional<Origin> embedder;
  msg::EmbedderPolicy embedder_policy = msg::EmbedderPolicy::unsafe_none;
  std::optional<Site> top_level_site;
  bool has_cross_site_ancestor = false;

  bool has_user_activation = false;
  bool is_reload = false;
  TabId tab;
  BrowserContextId browser_context;
};

}  // namespace bulkhead
