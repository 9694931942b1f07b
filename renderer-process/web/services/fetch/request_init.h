// The options of `new Request` and fetch(): https://fetch.spec.whatwg.org/#requestinit
#pragma once

#include <optional>
#include <variant>

#include "ipc/messages/network.h"
#include "renderer-process/dom/abort_signal.h"
#include "renderer-process/js/convert.h"
#include "renderer-process/web/services/fetch/body.h"

namespace bulkhead::msg {

constexpr auto idl_names(RequestMode /*tag*/) {
  return js::names("no-cors", "cors", "same-origin");
}
constexpr auto idl_names(CredentialsMode /*tag*/) {
  return js::names("omit", "same-origin", "include");
}
constexpr auto idl_names(RedirectMode /*tag*/) {
  return js::names("follow", "error", "manual");
}
constexpr auto idl_names(CacheMode /*tag*/) {
  return js::names("default", "no-store", "reload", "no-cache", "force-cache", "only-if-cached");
}

}  // namespace bulkhead::msg

namespace bulkhead::web {

// The values of msg::ReferrerPolicy, and then the empty string.
enum class ReferrerPolicyOption { unset = static_cast<int>(msg::ReferrerPolicy::unsafe_url) + 1 };
constexpr auto idl_names(ReferrerPolicyOption /*tag*/) {
  return js::names("no-referrer", "no-referrer-when-downgrade", "same-origin", "origin", "strict-origin",
                   "origin-when-cross-origin", "strict-origin-when-cross-origin", "unsafe-url", "");
}

enum class RequestDuplex { half };
constexpr auto idl_names(RequestDuplex /*tag*/) {
  return js::names("half");
}

struct RequestInit {
  js::Nullable<BodyInit> body;
  std::optional<msg::CacheMode> cache;
  std::optional<msg::CredentialsMode> credentials;
  std::optional<RequestDuplex> duplex;
  std::optional<HeadersInit> headers;
  std::optional<std::string> integrity;
  std::optional<js::ByteString> method;
  std::optional<msg::RequestMode> mode;
  std::optional<msg::RedirectMode> redirect;
  std::optional<js::UsvString> referrer;
  std::optional<ReferrerPolicyOption> referrer_policy;
  std::optional<js::Nullable<js::Root<dom::AbortSignal>>> signal;
  std::optional<js::Any> window;

  void declare(js::Members& members) {
    members({{"body", body},
             {"cache", cache},
             {"credentials", credentials},
             {"duplex", duplex},
             {"headers", headers},
             {"integrity", integrity},
             {"method", method},
             {"mode", mode},
             {"redirect", redirect},
             {"referrer", referrer},
             {"referrerPolicy", referrer_policy},
             {"signal", signal},
             {"window", window}});
  }
};

class RequestObject;
using RequestInfo = std::variant<js::Root<RequestObject>, js::UsvString>;

}  // namespace bulkhead::web
