// Which URLs a document may take without loading anything, as with `history.pushState`. Any thread.
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#can-have-its-url-rewritten
#pragma once

#include "common/url/url.h"

namespace bulkhead {

inline bool can_rewrite_url(const Url& from, const Url& to) {
  if (from.scheme() != to.scheme() || from.username() != to.username() || from.password() != to.password() ||
      from.host() != to.host() || from.port() != to.port()) {
    return false;
  }
  return to.is_http() ||
         (from.pathname() == to.pathname() && (to.scheme() == "file" || from.query() == to.query()));
}

}  // namespace bulkhead
