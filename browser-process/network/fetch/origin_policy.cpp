#include "browser-process/network/fetch/origin_policy.h"

#include <algorithm>
#include <set>

#include "common/http_rules.h"
#include "common/mime_type.h"
#include "common/text.h"
#include "common/url/site.h"

namespace bulkhead {
namespace {

using msg::CredentialsMode;
using msg::RequestMode;

// https://fetch.spec.whatwg.org/#cors-safelisted-response-header-name
std::set<std::string> safelisted_headers() {
  return {"cache-control", "content-language", "content-length", "content-type",
          "expires",       "last-modified",    "pragma"};
}

}  // namespace

Status OriginPolicy::check_request(const Url& url) {
  if (url.scheme() == "file") return check_file_request();
  if (!url.is_http()) return {};

  const Origin next = Origin::of(url);
  const bool is_redirect = target_.has_value();
  if (is_redirect && *target_ != next && *target_ != requester_) is_origin_tainted_ = true;
  if (next != requester_) has_left_origin_ = true;
  target_ = next;
  if (has_left_origin_ && mode_ == RequestMode::same_origin) {
    return fail("{} is not the origin of the page, {}", next.serialize(), requester_.serialize());
  }
  if (has_left_origin_ && mode_ == RequestMode::no_cors && !follows_redirects_)
    return fail("a no-cors request to another origin must follow redirects");
  if (has_left_origin_ && mode_ == RequestMode::cors && is_redirect && url.has_credentials())
    return fail("blocked by CORS: a redirect leads to a URL with a user name or a password");
  return {};
}

Status OriginPolicy::check_file_request() const {
  if (requester_.scheme != "file") return fail("only a page that is a local file may load file: URLs");
  if (mode_ == RequestMode::cors || msg::is_data(destination_)) {
    return fail(
        "modules, fetch() and other CORS requests cannot load file: URLs; serve the folder with --root=DIR");
  }
  return {};
}

msg::ResponseType OriginPolicy::response_type() const {
  if (!has_left_origin_) return msg::ResponseType::basic;
  return mode_ == RequestMode::cors ? msg::ResponseType::cors : msg::ResponseType::opaque;
}

bool OriginPolicy::includes_credentials() const {
  return credentials_ == CredentialsMode::include ||
         (credentials_ == CredentialsMode::same_origin && !has_left_origin_);
}

std::string OriginPolicy::origin_header() const {
  return is_origin_tainted_ || requester_.scheme == "file" ? "null" : requester_.serialize();
}

// https://fetch.spec.whatwg.org/#concept-cors-check
Status OriginPolicy::check_response(const ResponseHead& head) const {
  if (response_type() != msg::ResponseType::cors) return {};
  const std::optional<std::string> allowed = header_value(head.headers, "Access-Control-Allow-Origin");
  if (!allowed) {
    return fail("blocked by CORS: {} sent no Access-Control-Allow-Origin header", target_->serialize());
  }
  if (allowed != origin_header() && (allowed != "*" || includes_credentials())) {
    return fail("blocked by CORS: the Access-Control-Allow-Origin header from {} does not allow {}{}",
                target_->serialize(), origin_header(), includes_credentials() ? " with credentials" : "");
  }
  if (includes_credentials() && header_value(head.headers, "Access-Control-Allow-Credentials") != "true") {
    return fail("blocked by CORS: {} did not send Access-Control-Allow-Credentials: true",
                target_->serialize());
  }
  return {};
}

bool OriginPolicy::depends_on_content_type() const {
  return mode_ == RequestMode::no_cors && target_ && Site::of(*target_) != Site::of(requester_);
}

// A page can use another site's scripts and images without asking, but has no use for its documents or data,
// and a renderer that has been taken over could read them. Unlike Chromium, this trusts the label: a script
// that is served as text/html is kept out too.
Status OriginPolicy::check_content_type(std::string_view content_type) const {
  const std::optional<MimeType> type = MimeType::parse(content_type);
  if (!depends_on_content_type() || !type || !(type->is_html() || type->is_json())) return {};
  return fail("blocked: {} answered with {}, which another site may read only through CORS",
              target_->serialize(), type->is_html() ? "HTML" : "JSON");
}

Headers OriginPolicy::visible_headers(const ResponseHead& head) const {
  std::set<std::string> exposed = safelisted_headers();
  if (mode_ == RequestMode::cors) {
    const std::vector<std::string> named = head.list("Access-Control-Expose-Headers");
    exposed.insert(named.begin(), named.end());
  } else {
    exposed.insert("x-content-type-options");  // The renderer needs it to judge a script.
  }
  const bool exposes_all = !has_left_origin_ || (exposed.contains("*") && !includes_credentials());

  Headers visible = head.headers;
  std::erase_if(visible, [&](const msg::Header& header) {
    const std::string name = to_ascii_lower(header.name);
    return is_set_cookie_header(name) || !(exposes_all || exposed.contains(name));
  });
  return visible;
}

}  // namespace bulkhead
