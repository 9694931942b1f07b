// A realm: one global object with its own prototypes. It belongs to its Runtime's thread.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "renderer-process/js/cell.h"
#include "renderer-process/js/exception.h"
#include "renderer-process/js/promise.h"
#include "renderer-process/loop/task.h"

namespace JS {
class Realm;
}

namespace bulkhead::js {

// Finds modules for the engine. `referrer` is the base URL that the importing script was compiled with, or
// empty.
class ModuleHost {
 public:
  virtual std::string resolve_specifier(const std::string& specifier, const std::string& referrer) = 0;
  virtual Value loaded_module(const std::string& url) = 0;
  virtual void import_dynamically(const std::string& specifier, const std::string& referrer,
                                  const Promise& result) = 0;

 protected:
  ~ModuleHost() = default;
};

// What a script can compile while it runs: text, with eval() or the like, or WebAssembly.
enum class DynamicCode { script, web_assembly };

// What the engine needs from the owner of a realm. The global's cell implements it.
class RealmHost {
 public:
  virtual bool can_run_script() const = 0;
  virtual void report_exception(const Exception& exception) = 0;

  // https://html.spec.whatwg.org/multipage/webappapis.html#the-hostpromiserejectiontracker-implementation
  virtual void promise_rejected(const Promise& promise) = 0;
  virtual void rejection_handled(const Promise& promise) = 0;

  virtual ModuleHost& module_host() = 0;

  // It must run no script. `code` is the text, if there is any.
  virtual bool allows_compiling(DynamicCode /*kind*/, const Value& /*code*/) { return true; }

  // Only then has the realm SharedArrayBuffer, and may its messages carry shared memory.
  virtual bool is_cross_origin_isolated() const { return false; }

  // If not, an `await` that would be the only microtask goes straight on.
  virtual bool observes_microtasks() const = 0;

  // Calls `run`. `kind` says who queued the microtask, such as "promise".
  virtual void around_microtask(std::string_view kind, const std::function<void()>& run) = 0;

 protected:
  ~RealmHost() = default;
};

// Makes a realm in which `global` is the global object. The members of its interface become its own
// properties. Other interfaces appear when a script first names them, if they share a bit with `exposure`.
void create_realm(std::unique_ptr<Cell> global, RealmHost& host, Exposure exposure);

// Puts an exotic cell in the global's prototype chain, where it answers for names that nothing else has.
// https://webidl.spec.whatwg.org/#named-properties-object
void install_named_properties(const Cell& global, const Cell& named_properties);

// Makes the realm of a cell the current one, in which new values are made, and keeps it alive.
class RealmScope {
 public:
  explicit RealmScope(const Cell& cell);
  explicit RealmScope(const Value& object);
  RealmScope(const RealmScope&) = delete;
  ~RealmScope();

 private:
  Root<const Cell> cell_;
  Value object_;
  JS::Realm* outer_;
};

Value current_global();

// The global of the script that is running, which may have called into another realm.
// https://html.spec.whatwg.org/multipage/webappapis.html#incumbent
Value calling_global();

// The global in which a callback was made, and so where its exceptions belong. Otherwise the current one.
Value global_of_callback(const Value& callback);

// The line of script that is running, if any.
loop::SourceLine calling_line();

}  // namespace bulkhead::js
