#include "renderer-process/js/entry_probe.h"

#include <js/GlobalObject.h>

#include <utility>

#include "renderer-process/js/binder.h"
#include "renderer-process/js/engine.h"

namespace bulkhead::js {
namespace {

const JSClass kDebuggerGlobalClass{"Debugger", JSCLASS_GLOBAL_FLAGS, &JS::DefaultGlobalClassOps};

// https://firefox-source-docs.mozilla.org/js/Debugger/Debugger.Frame.html
ScriptEntry entry_of(const Value& frame) {
  const Value script = frame.get("script");
  const Value offset = frame.get("offset");
  const Value name = script.get("displayName");
  const bool is_resumption = offset.to_int32() > 0 && script.get("isAsyncFunction").to_boolean();
  const Value line = is_resumption ? script.invoke("getOffsetMetadata", {offset}).get("lineNumber")
                                   : script.get("startLine");

  // For a function without a name, the engine makes one up from its surroundings, with a '<' in it.
  const std::string function = name.is_string() ? name.to_string() : "";
  return {function.find('<') == std::string::npos ? function : "",
          {script.get("url").to_string(), static_cast<unsigned>(line.to_int32())},
          is_resumption};
}

}  // namespace

EntryProbe::EntryProbe() {
  const Value global = Engine::wrap(checked(JS_NewGlobalObject(
      context(), &kDebuggerGlobalClass, nullptr, JS::DontFireOnNewGlobalHook, JS::RealmOptions())));
  const RealmScope scope(global);
  checked(JS_DefineDebuggerObject(context(), ObjectOf(global)));

  debugger_ = global.get("Debugger").construct({});
  debugger_.set("allowUnobservedAsmJS", Value::boolean(true));
  debugger_.set("allowUnobservedWasm", Value::boolean(true));
  debugger_.invoke("addAllGlobalsAsDebuggees");
  hook_ = make_function(native([this](const Value& frame) {
    set_hook({});
    if (on_entry_) std::exchange(on_entry_, nullptr)(entry_of(frame));
  }));
}

EntryProbe::~EntryProbe() {
  const RealmScope scope(debugger_);
  if (!guarded([&] { debugger_.invoke("removeAllDebuggees"); })) JS_ClearPendingException(context());
}

void EntryProbe::set_hook(const Value& hook) {
  const RealmScope scope(debugger_);
  if (!guarded([&] { debugger_.set("onEnterFrame", hook); })) JS_ClearPendingException(context());
}

void EntryProbe::watch(const std::function<void()>& run, std::function<void(const ScriptEntry&)> on_entry) {
  on_entry_ = std::move(on_entry);
  set_hook(hook_);
  run();
  if (std::exchange(on_entry_, nullptr)) set_hook({});
}

}  // namespace bulkhead::js
