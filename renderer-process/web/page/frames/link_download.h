// Links with the `download` attribute:
// https://html.spec.whatwg.org/multipage/links.html#downloading-hyperlinks
#pragma once

#include "renderer-process/web/page/frames/window.h"

namespace bulkhead::web {

// False if the link is to be followed instead. As in Chromium, the attribute has no power over another
// origin.
bool download_link(Window& window, const dom::Element& link, const Url& url);

}  // namespace bulkhead::web
