#include "renderer-process/js/script.h"

#include <js/CompilationAndEvaluation.h>
#include <js/GlobalObject.h>
#include <js/JSON.h>
#include <js/Modules.h>
#include <js/ScriptPrivate.h>
#include <js/SourceText.h>
#include <jsfriendapi.h>

#include <ranges>

#include "common/wtf8.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/js/engine_version.h"
#include "renderer-process/js/runtime_state.h"

namespace bulkhead::js {
namespace {

// A Source in the engine's terms.
struct Compilation {
  explicit Compilation(const Source& source) : options(context()) {
    std::string_view utf8 = source.text;
    if (has_surrogates(utf8)) utf8 = well_formed = to_well_formed(source.text);
    options.setFileAndLine(source.file.c_str(), source.line).setMutedErrors(source.is_muted);
    version::set_column(options, source.column);
    checked(text.init(context(), utf8.data(), utf8.size(), JS::SourceOwnership::Borrowed));
  }

  std::string well_formed;  // The engine refuses lone surrogates.
  JS::CompileOptions options;
  JS::SourceText<mozilla::Utf8Unit> text;
};

ModuleHost& importing_host() {
  return host_of(JS::CurrentGlobalOrNull(context()))->module_host();
}

// A script's private value is its base URL.
std::string referrer_url(JS::HandleValue script_private) {
  return script_private.isString() ? to_utf8(script_private.toString()) : std::string();
}

std::string specifier_of(JS::HandleObject request) {
  return to_utf8(checked(JS::GetModuleRequestSpecifier(context(), request)));
}

JSObject* find_imported_module(JSContext* /*cx*/, JS::HandleValue referrer, JS::HandleObject request) {
  Value module;
  const bool found = guarded([&] {
    ModuleHost& host = importing_host();
    module = host.loaded_module(host.resolve_specifier(specifier_of(request), referrer_url(referrer)));
  });
  return found ? &Engine::handle(module).toObject() : nullptr;
}

bool start_dynamic_import(JSContext* /*cx*/, JS::HandleValue referrer, JS::HandleObject request,
                          JS::HandleObject promise) {
  return guarded([&] {
    importing_host().import_dynamically(specifier_of(request), referrer_url(referrer),
                                        Promise(Engine::wrap(promise.get())));
  });
}

bool fill_import_meta(JSContext* /*cx*/, JS::HandleValue referrer, JS::HandleObject meta_object) {
  return guarded([&] {
    const Value meta = Engine::wrap(meta_object.get());
    meta.set("url", Engine::wrap(referrer));
    meta.set("resolve", make_function(native([url = referrer_url(referrer)](const std::string& specifier) {
               return importing_host().resolve_specifier(specifier, url);
             })));
  });
}

}  // namespace

void install_module_hooks() {
  JSRuntime* runtime = JS_GetRuntime(context());
  JS::SetModuleResolveHook(runtime, find_imported_module);
  JS::SetModuleDynamicImportHook(runtime, start_dynamic_import);
  JS::SetModuleMetadataHook(runtime, fill_import_meta);
}

Value evaluate(const Source& source) {
  Compilation compilation(source);
  compilation.options.setIsRunOnce(true);
  const JS::RootedScript script(context(),
                                checked(JS::Compile(context(), compilation.options, compilation.text)));
  const Value base_url = Value::string(source.base_url);
  JS::SetScriptPrivate(script, Engine::handle(base_url));
  JS::RootedValue result(context());
  checked(JS_ExecuteScript(context(), script, &result));
  return Engine::wrap(result);
}

void check_syntax(const Source& source) {
  Compilation compilation(source);
  checked(JS::Compile(context(), compilation.options, compilation.text));
}

Value compile_function(const Source& body, const std::string& name,
                       const std::vector<const char*>& parameters, const std::vector<Value>& scopes) {
  Compilation compilation(body);
  compilation.options.setLine(body.line - 1);  // The engine puts the parameters on a line before the body.
  JS::RootedObjectVector environment(context());
  for (const Value& scope : scopes | std::views::reverse) {
    checked(environment.append(&Engine::handle(scope).toObject()));
  }
  return Engine::wrap(JS_GetFunctionObject(
      checked(JS::CompileFunction(context(), environment, compilation.options, name.c_str(),
                                  parameters.size(), parameters.data(), compilation.text))));
}

Value compile_module(const Source& source) {
  Compilation compilation(source);
  const Value module =
      Engine::wrap(checked(JS::CompileModule(context(), compilation.options, compilation.text)));
  const Value base_url = Value::string(source.base_url);
  JS::SetModulePrivate(ObjectOf(module), Engine::handle(base_url));
  return module;
}

std::vector<std::string> imported_specifiers(const Value& module) {
  return version::requested_specifiers(ObjectOf(module));
}

Promise evaluate_module(const Value& module) {
  JS::RootedValue evaluation(context());
  checked(version::link_module(ObjectOf(module)) &&
          JS::ModuleEvaluate(context(), ObjectOf(module), &evaluation));
  return Promise::resolved_with(Engine::wrap(evaluation));
}

Value module_namespace(const Value& module) {
  return Engine::wrap(checked(JS::GetModuleNamespace(context(), ObjectOf(module))));
}

Value parse_json(std::string_view text) {
  const JS::RootedString string(context(), Engine::handle(Value::string(text)).toString());
  JS::RootedValue result(context());
  checked(JS_ParseJSON(context(), string, &result));
  return Engine::wrap(result);
}

std::string to_json(const Value& value) {
  const auto keep = [](const char16_t* characters, std::uint32_t length, void* json) {
    return guarded([&] {
      *static_cast<std::string*>(json) +=
          to_utf8(checked(JS_NewUCStringCopyN(context(), characters, length)));
    });
  };
  std::string json;
  JS::RootedValue rooted(context(), Engine::handle(value));
  checked(JS_Stringify(context(), &rooted, nullptr, JS::UndefinedHandleValue, keep, &json));
  return json;
}

}  // namespace bulkhead::js
