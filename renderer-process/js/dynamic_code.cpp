#include "renderer-process/js/dynamic_code.h"

#include <js/GlobalObject.h>
#include <js/Principals.h>

#include "renderer-process/js/realm_data.h"
#include "renderer-process/js/runtime_state.h"

namespace bulkhead::js {
namespace {

thread_local int user_scripts_running = 0;

// The engine throws the EvalError or the CompileError itself.
bool allows_runtime_code(JSContext* /*cx*/, JS::RuntimeCode kind, JS::HandleString code) {
  bool is_allowed = false;
  guarded([&] {
    const JS::RootedValue text(context(), code != nullptr ? JS::StringValue(code) : JS::UndefinedValue());
    is_allowed = may_compile(kind == JS::RuntimeCode::JS ? DynamicCode::script : DynamicCode::web_assembly,
                             Engine::wrap(text));
  });
  return is_allowed;
}

}  // namespace

// Only DevTools makes an isolated world, so every script there is the user's.
bool may_compile(DynamicCode kind, const Value& code) {
  const RealmData* realm = data_of(JS::CurrentGlobalOrNull(context()));
  return realm == nullptr || realm->world != kPageWorld || user_scripts_running > 0 ||
         realm->host.allows_compiling(kind, code);
}

UserScriptScope::UserScriptScope() {
  ++user_scripts_running;
}

UserScriptScope::~UserScriptScope() {
  --user_scripts_running;
}

void install_dynamic_code_hook() {
  static constexpr JSSecurityCallbacks kCallbacks{.contentSecurityPolicyAllows = allows_runtime_code};
  JS_SetSecurityCallbacks(context(), &kCallbacks);
}

}  // namespace bulkhead::js
