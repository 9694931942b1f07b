// document.cookie. The cookies themselves are kept by the browser's network thread.

#include "renderer-process/encoding/decoder.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/window/bindings.h"
#include "renderer-process/web/page/frames/window.h"

namespace bulkhead::web {
namespace {

// https://html.spec.whatwg.org/multipage/dom.html#dom-document-cookie
std::string access_cookies(dom::Document& document, std::optional<std::string> new_cookie) {
  auto* window = js::as<Window>(document.window());
  if (window == nullptr) return {};
  if (window->environment().origin.is_opaque()) {
    throw js::dom_exception("SecurityError", "a document with an opaque origin has no cookies");
  }
  // A blank frame has the cookies of the page that it took its base URL from.
  const Url url = document.url().scheme() == "about" ? document.base_url() : document.url();
  return encoding::decode(window->fetcher().access_cookies(url, std::move(new_cookie)));
}

}  // namespace

void bind_cookies() {
  js::Binder<dom::Document>(kWindow).attribute(
      "cookie", [](dom::Document& document) { return access_cookies(document, std::nullopt); },
      [](dom::Document& document, const std::string& cookie) { access_cookies(document, cookie); });
}

}  // namespace bulkhead::web
