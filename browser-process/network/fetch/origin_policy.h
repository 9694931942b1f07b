// What a document may request and read, as its request moves from URL to URL: the same-origin policy and
// CORS, from https://fetch.spec.whatwg.org/#main-fetch. It does no input or output. Any one thread.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "browser-process/network/http/response.h"
#include "common/url/origin.h"
#include "common/url/url.h"

namespace bulkhead {

class OriginPolicy {
 public:
  OriginPolicy(Origin requester, const msg::Request& request)
      : requester_(std::move(requester)),
        mode_(request.mode),
        credentials_(request.credentials),
        destination_(request.destination),
        follows_redirects_(request.redirect == msg::RedirectMode::follow) {}

  // Call it for the first URL, and for each redirect.
  Status check_request(const Url& url);
  msg::ResponseType response_type() const;
  bool includes_credentials() const;
  std::string origin_header() const;
  // Redirects are checked too.
  Status check_response(const ResponseHead& head) const;

  // Whether the response's type decides if it may enter the renderer, and that decision.
  bool depends_on_content_type() const;
  Status check_content_type(std::string_view content_type) const;

  // The headers that the renderer may have.
  Headers visible_headers(const ResponseHead& head) const;

 private:
  Status check_file_request() const;

  Origin requester_;
  msg::RequestMode mode_;
  msg::CredentialsMode credentials_;
  msg::Destination destination_;
  bool follows_redirects_;
  std::optional<Origin> target_;  // That of the latest http: or https: URL.
  bool has_left_origin_ = false;
  // Another origin chose the target, so the request is no longer the requester's.
  bool is_origin_tainted_ = false;
};

}  // namespace bulkhead
