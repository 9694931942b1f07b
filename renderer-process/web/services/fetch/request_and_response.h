// https://fetch.spec.whatwg.org/#request-class and https://fetch.spec.whatwg.org/#response-class
#pragma once

#include "renderer-process/dom/abort_signal.h"
#include "renderer-process/web/services/fetch/body.h"
#include "renderer-process/web/services/fetch/request_init.h"

namespace bulkhead::web {

class RequestObject final : public Body {
 public:
  BULKHEAD_INTERFACE("Request", &Body::own_interface)

  static constexpr const char* kOwnReferrer = "about:client";

  using Body::Body;
  static js::Root<RequestObject> construct(const RequestInfo& input, const RequestInit& init);

  void trace(js::Tracer& tracer) const override {
    Body::trace(tracer);
    tracer(signal);
  }

  msg::Request details;                 // Without the headers and the body.
  std::string referrer = kOwnReferrer;  // As scripts see it.
  std::string integrity;
  dom::AbortSignal* signal = nullptr;
};

class ResponseObject final : public Body {
 public:
  BULKHEAD_INTERFACE("Response", &Body::own_interface)

  struct Details {
    std::string type = "default";
    std::string url;
    int status = 200;
    js::ByteString status_text;
    bool is_redirected = false;
  };

  ResponseObject(Headers& own_headers, Details initial) : Body(own_headers), details(std::move(initial)) {}
  static js::Root<ResponseObject> from_network(const msg::ResponseStarted& head);

  const Details details;
};

void bind_request_and_response();

}  // namespace bulkhead::web
