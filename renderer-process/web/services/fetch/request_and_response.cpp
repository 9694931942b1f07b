#include "renderer-process/web/services/fetch/request_and_response.h"

#include "common/enum_names.h"
#include "common/http_rules.h"
#include "common/text.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/web/scope/global_scope.h"

namespace bulkhead::web {
namespace {

using Guard = Headers::Guard;

struct ResponseInit {
  std::optional<HeadersInit> headers;
  std::uint16_t status = 200;
  js::ByteString status_text;

  void declare(js::Members& members) {
    members({{"headers", headers}, {"status", status}, {"statusText", status_text}});
  }
};

Url parse_against_base(const std::string& text) {
  const Result<Url> url = Url::parse(text, GlobalScope::current().base_url());
  if (!url) throw js::type_error(url.error().message);
  return *url;
}

Url parse_request_url(const std::string& text) {
  Url url = parse_against_base(text);
  if (url.has_credentials()) throw js::type_error("the URL includes a user name or a password");
  return url;
}

// A referrer of another origin means the page's own URL, and an empty one means none.
void read_referrer_options(const RequestInit& init, RequestObject& request) {
  msg::Request& details = request.details;
  if (init.referrer_policy) {
    details.referrer_policy = static_cast<msg::ReferrerPolicy>(*init.referrer_policy);
    if (init.referrer_policy == ReferrerPolicyOption::unset) details.referrer_policy.reset();
  }
  const std::optional<js::UsvString>& given = init.referrer;
  if (!given) return;
  const Environment& page = GlobalScope::current().environment();
  details.referrer = given->empty() ? Url() : parse_against_base(*given);
  request.referrer = given->empty() ? "" : details.referrer.href();
  if (given->empty() || Origin::of(details.referrer) == page.origin) return;
  details.referrer = page.url;
  request.referrer = RequestObject::kOwnReferrer;
}

void read_request_options(const RequestInit& init, msg::Request& details) {
  if (init.window && !init.window->is_null()) throw js::type_error("the window option can only be null");
  details.mode = init.mode.value_or(details.mode);
  details.credentials = init.credentials.value_or(details.credentials);
  details.cache = init.cache.value_or(details.cache);
  details.redirect = init.redirect.value_or(details.redirect);
  if (details.cache == msg::CacheMode::only_if_cached && details.mode != msg::RequestMode::same_origin)
    throw js::type_error("only-if-cached needs the same-origin mode");
  if (init.method) details.method = normalize_method(*init.method);
  if (!is_http_token(details.method) || is_forbidden_method(details.method) ||
      (details.mode == msg::RequestMode::no_cors && !is_cors_safelisted_method(details.method))) {
    throw js::type_error(fmt::format("the method \"{}\" is not allowed", shorten(details.method, 64)));
  }
}

js::Root<RequestObject> clone_request(RequestObject& request) {
  js::Root<RequestObject> clone = js::make<RequestObject>(*request.headers.copy());
  clone->details = request.details;
  clone->referrer = request.referrer;
  clone->integrity = request.integrity;
  clone->signal = request.signal;
  request.share_body_with(*clone);
  return clone;
}

js::Root<ResponseObject> empty_response(const ResponseInit& init) {
  const ResponseObject::Details details{.status = init.status, .status_text = init.status_text};
  if (details.status < 200 || details.status > 599)
    throw js::range_error("the status is not from 200 to 599");
  if (!is_header_value(details.status_text))
    throw js::type_error("the statusText has a line break or a null");
  js::Root<ResponseObject> response = js::make<ResponseObject>(*js::make<Headers>(Guard::response), details);
  if (init.headers) response->headers.fill(*init.headers);
  return response;
}

void set_response_body(ResponseObject& response, const BodyInit& body) {
  if (is_null_body_status(response.details.status)) throw js::type_error("this status cannot have a body");
  response.set_body(body);
}

js::Root<ResponseObject> construct_response(const std::optional<js::Nullable<BodyInit>>& body,
                                            const ResponseInit& init) {
  js::Root<ResponseObject> response = empty_response(init);
  if (body && *body) set_response_body(*response, **body);
  return response;
}

js::Root<ResponseObject> json_response(const js::Any& data, const ResponseInit& init) {
  js::Root<ResponseObject> response = empty_response(init);
  if (!response->headers.get("Content-Type")) response->headers.set("Content-Type", "application/json");
  set_response_body(*response, js::UsvString{js::to_json(data)});
  return response;
}

js::Root<ResponseObject> immutable_response(std::vector<msg::Header> headers,
                                            const ResponseObject::Details& details) {
  return js::make<ResponseObject>(*js::make<Headers>(Guard::immutable, std::move(headers)), details);
}

js::Root<ResponseObject> redirect_response(const std::string& url, std::optional<std::uint16_t> status) {
  if (!is_redirect_status(status.value_or(302))) throw js::range_error("the status is not a redirect");
  return immutable_response({{"Location", parse_against_base(url).href()}}, {.status = status.value_or(302)});
}

js::Root<ResponseObject> clone_response(ResponseObject& response) {
  js::Root<ResponseObject> clone = js::make<ResponseObject>(*response.headers.copy(), response.details);
  response.share_body_with(*clone);
  return clone;
}

}  // namespace

js::Root<RequestObject> RequestObject::construct(const RequestInfo& input, const RequestInit& init) {
  const auto* url = std::get_if<js::UsvString>(&input);
  RequestObject* original = url == nullptr ? std::get<js::Root<RequestObject>>(input).get() : nullptr;
  msg::Request details = original != nullptr
                             ? original->details
                             : msg::Request{.url = parse_request_url(*url),
                                            .mode = msg::RequestMode::cors,
                                            .destination = msg::Destination::data,
                                            .referrer = GlobalScope::current().environment().url};
  read_request_options(init, details);
  const Guard guard = details.mode == msg::RequestMode::no_cors ? Guard::request_no_cors : Guard::request;
  js::Root<RequestObject> request = js::make<RequestObject>(*js::make<Headers>(guard));
  request->details = details;
  if (original != nullptr) request->referrer = original->referrer;
  read_referrer_options(init, *request);
  request->integrity = init.integrity.value_or(original != nullptr ? original->integrity : "");

  if (init.headers) {
    request->headers.fill(*init.headers);
  } else if (original != nullptr) {
    for (const msg::Header& header : original->headers.list()) {
      request->headers.append(header.name, header.value);
    }
  }
  if (original != nullptr) request->signal = original->signal;
  if (init.signal) request->signal = init.signal->value_or(nullptr).get();

  const bool inherits_body = !init.body && original != nullptr && original->stream != nullptr;
  if (!init.body && !inherits_body) return request;
  if (details.method == "GET" || details.method == "HEAD")
    throw js::type_error("a GET or HEAD request cannot have a body");
  if (inherits_body) {
    original->move_body_to(*request);
  } else {
    if (std::holds_alternative<js::Root<ReadableStream>>(*init.body) && !init.duplex)
      throw js::type_error("a stream as the body needs duplex: \"half\"");
    request->set_body(*init.body);
  }
  return request;
}

js::Root<ResponseObject> ResponseObject::from_network(const msg::ResponseStarted& head) {
  return immutable_response(
      head.headers, {.type = enum_name(head.type),
                     .url = head.type == msg::ResponseType::opaque ? "" : head.url.without_fragment().href(),
                     .status = head.status,
                     .status_text = {head.status_text},
                     .is_redirected = head.is_redirected});
}

void bind_request_and_response() {
  js::Binder<RequestObject>(kWeb)
      .constructor(RequestObject::construct)
      .getter("url", [](RequestObject& self) { return self.details.url.href(); })
      .getter("method", [](RequestObject& self) { return self.details.method; })
      .getter("mode", [](RequestObject& self) { return self.details.mode; })
      .getter("credentials", [](RequestObject& self) { return self.details.credentials; })
      .getter("cache", [](RequestObject& self) { return self.details.cache; })
      .getter("redirect", [](RequestObject& self) { return self.details.redirect; })
      .getter("referrer", [](RequestObject& self) { return self.referrer; })
      .getter("referrerPolicy",
              [](RequestObject& self) {
                return self.details.referrer_policy ? enum_name(*self.details.referrer_policy) : "";
              })
      // A request that a script has made is for nothing in particular, and is no navigation.
      .getter("destination", [](RequestObject& /*self*/) { return std::string(); })
      .getter("isReloadNavigation", [](RequestObject& /*self*/) { return false; })
      .getter("isHistoryNavigation", [](RequestObject& /*self*/) { return false; })
      .getter("duplex", [](RequestObject& /*self*/) { return RequestDuplex::half; })
      .getter("integrity", [](RequestObject& self) { return self.integrity; })
      .getter("signal", [](RequestObject& self) { return &js::lazily(self.signal); })
      .method("clone", clone_request);
  js::Binder<ResponseObject>(kWeb)
      .constructor(construct_response)
      .getter("type", [](ResponseObject& self) { return self.details.type; })
      .getter("url", [](ResponseObject& self) { return self.details.url; })
      .getter("redirected", [](ResponseObject& self) { return self.details.is_redirected; })
      .getter("status", [](ResponseObject& self) { return self.details.status; })
      .getter("ok", [](ResponseObject& self) { return self.details.status / 100 == 2; })
      .getter("statusText", [](ResponseObject& self) { return self.details.status_text; })
      .method("clone", clone_response)
      .static_method("json", json_response)
      .static_method("redirect", redirect_response)
      .static_method("error", [] { return immutable_response({}, {.type = "error", .status = 0}); });
}

}  // namespace bulkhead::web
