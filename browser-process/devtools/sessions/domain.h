// A group of the protocol's methods and events, as one session has it. Each has a file in domains/, whose
// constructor lists its methods. They belong to the ui thread.
#pragma once

#include <memory>
#include <string>
#include <type_traits>

#include "browser-process/devtools/sessions/inspected_page.h"
#include "browser-process/devtools/sessions/session.h"

namespace bulkhead::devtools {

class Domain {
 public:
  explicit Domain(Session& session) : session_(session) {}
  Domain(const Domain&) = delete;
  virtual ~Domain() = default;

 protected:
  // A method that answers at once returns its result, if it has one. One that answers later takes a
  // Responder.
  template <typename Handler>
  void on(std::string method, Handler handler) {
    session_.add_method(std::move(method), [handler](const Params& params, const Responder& responder) {
      if constexpr (std::is_invocable_v<Handler, Params, Responder>) {
        handler(params, responder);
      } else if constexpr (std::is_void_v<std::invoke_result_t<Handler, Params>>) {
        handler(params);
        responder.succeed();
      } else {
        responder.succeed(handler(params));
      }
    });
  }

  template <typename Self, typename Result, typename... Args>
  void on(std::string method, Result (Self::*handler)(Args...)) {
    on(std::move(method),
       [this, handler](Args... args) { return (static_cast<Self*>(this)->*handler)(args...); });
  }

  Session& session() const { return session_; }
  UiThread& ui() const { return session_.services().ui; }

 private:
  Session& session_;
};

// A domain that only a page has.
class PageDomainBase : public Domain, protected PageListener {
 public:
  explicit PageDomainBase(Session& session) : Domain(session) { page().add_listener(*this); }
  ~PageDomainBase() override { page().remove_listener(*this); }

 protected:
  InspectedPage& page() const { return session().page(); }
  TabId tab_id() const { return session().target().tab; }

  // Adds NAME.enable and NAME.disable, which switch its events on and off.
  void add_switch(const std::string& name);
  bool is_enabled() const { return is_enabled_; }
  virtual void on_enabled() {}
  virtual void on_disabled() {}

  // Only while it is enabled.
  void emit(std::string_view event, const JsonObject& params = {}) const;

 private:
  bool is_enabled_ = false;
};

// The protocol's two clocks.
double monotonic_seconds();
double milliseconds_since_epoch();

}  // namespace bulkhead::devtools
