// The functions that every global has, and `navigator`.

#include <thread>

#include "common/base64.h"
#include "common/text.h"
#include "common/user_agent.h"
#include "common/wtf8.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/web/scope/bindings.h"
#include "renderer-process/web/scope/navigator.h"
#include "renderer-process/web/scope/scope_inspector.h"

namespace bulkhead::web {
namespace {

// atob and btoa hold a byte in each character: https://html.spec.whatwg.org/multipage/webappapis.html#atob
js::ByteString base64_to_text(GlobalScope& /*self*/, const std::string& encoded) {
  const std::optional<std::string> bytes = decode_base64(encoded);
  if (!bytes) throw js::dom_exception("InvalidCharacterError", "the text is not valid base64");
  return {*bytes};
}

std::string text_to_base64(GlobalScope& /*self*/, const std::string& text) {
  std::string bytes;
  for (const char16_t unit : to_utf16(text)) {
    if (unit > 0xff) throw js::dom_exception("InvalidCharacterError", "a character is outside Latin-1");
    bytes += static_cast<char>(unit);
  }
  return encode_base64(bytes);
}

// https://html.spec.whatwg.org/multipage/system-state.html#navigator
void bind_navigator() {
  // The sandbox hides the machine, so the zygote looks.
  const unsigned cores = std::thread::hardware_concurrency();
  const auto fixed = [](auto value) { return [value](Navigator& /*self*/) { return value; }; };
  js::Binder<Navigator>(kWeb)
      .getter("userAgent", &Navigator::user_agent)
      .getter("appCodeName", fixed("Mozilla"))
      .getter("appName", fixed("Netscape"))
      .getter("appVersion", fixed(kUserAgent.substr(kUserAgent.find('/') + 1)))
      .getter("product", fixed("Gecko"))
      .getter("platform", fixed("Linux x86_64"))
      .getter("language", fixed("en-US"))
      .getter("languages",
              [](Navigator& /*self*/) { return js::frozen(js::to_js(std::vector{"en-US", "en"})); })
      .getter("onLine", fixed(true))  // It means only that a request might succeed.
      .getter("hardwareConcurrency", fixed(cores))
      .only_in(kWindow)
      .getter("vendor", fixed(""))
      .getter("cookieEnabled", fixed(true))
      .getter("maxTouchPoints", fixed(0));
}

// https://webidl.spec.whatwg.org/#idl-DOMException. Each one's code is its place, counted from 1.
constexpr std::string_view kLegacyErrorNames =
    "INDEX_SIZE DOMSTRING_SIZE HIERARCHY_REQUEST WRONG_DOCUMENT INVALID_CHARACTER NO_DATA_ALLOWED "
    "NO_MODIFICATION_ALLOWED NOT_FOUND NOT_SUPPORTED INUSE_ATTRIBUTE INVALID_STATE SYNTAX "
    "INVALID_MODIFICATION "
    "NAMESPACE INVALID_ACCESS VALIDATION TYPE_MISMATCH SECURITY NETWORK ABORT URL_MISMATCH QUOTA_EXCEEDED "
    "TIMEOUT "
    "INVALID_NODE_TYPE DATA_CLONE";

void bind_dom_exception() {
  int code = 0;
  for (const std::string_view name : split(kLegacyErrorNames)) {
    js::Binder<js::DomException>(js::kEverywhere).constant(std::string(name) + "_ERR", ++code);
  }
  js::Binder<js::DomException>(js::kEverywhere)
      .kind(js::Interface::Kind::error)
      .constructor([](const std::optional<std::string>& message, const std::optional<std::string>& name) {
        return js::make<js::DomException>(name.value_or("Error"), message.value_or(""));
      })
      .cloneable(
          [](const js::DomException& error) { return js::CloneFields{error.name(), error.message()}; },
          [](const js::CloneFields& fields) { return js::make<js::DomException>(fields[0], fields[1]); })
      .getter("name", &js::DomException::name)
      .getter("message", &js::DomException::message)
      .getter("code", &js::DomException::code);
}

}  // namespace

std::string Navigator::user_agent() const {
  const ScopeInspector* inspector = scope().inspector();
  const bool is_overridden = inspector != nullptr && inspector->user_agent_override();
  return is_overridden ? *inspector->user_agent_override() : std::string(kUserAgent);
}

void bind_global_scope() {
  bind_dom_exception();

  bind_navigator();

  js::Binder<GlobalScope>(0)
      .kind(js::Interface::Kind::mixin)
      .method("queueMicrotask",
              [](GlobalScope& /*self*/, const js::Callback& callback) {
                js::queue_microtask("queueMicrotask", [callback] { callback.call({}); });
              })
      .method("atob", base64_to_text)
      .method("btoa", text_to_base64)
      .only_in(kWeb)
      .replaceable("self", [](GlobalScope& self) { return &self; })
      .replaceable("origin", [](GlobalScope& self) { return self.environment().origin.serialize(); })
      .getter("isSecureContext", [](GlobalScope& self) { return self.environment().is_secure_context; })
      .getter("crossOriginIsolated", &GlobalScope::is_cross_origin_isolated)
      .replaceable("navigator", Navigator::of)
      .method("reportError", [](GlobalScope& self, const js::Any& error) { self.report_exception({error}); });
}

}  // namespace bulkhead::web
