// What the network and storage threads know of a document. Its requests are judged by this, never by their
// own claims. A value; any thread.
#pragma once

#include "common/ids.h"
#include "common/url/origin.h"
#include "common/url/site.h"
#include "ipc/messages/network.h"

namespace bulkhead {

// Tabs that share cookies, a cache and localStorage. Zero is the default one, and the only one in the
// profile.
using BrowserContextId = Id<struct BrowserContextTag>;

struct DocumentToken {
  DocumentId document;
  RendererId renderer;
  Origin origin;
  Site top_level_site;
  NavigationId navigation;  // Optional: the navigation whose body the document may read.
  TabId tab;
  BrowserContextId browser_context;
  bool has_cross_site_ancestor = false;
  msg::EmbedderPolicy embedder_policy = msg::EmbedderPolicy::unsafe_none;
};

}  // namespace bulkhead
