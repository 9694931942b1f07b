// Runtime: evaluating in a page, and hearing what its scripts log and throw.

#include <algorithm>
#include <set>

#include "browser-process/devtools/domains/domains.h"
#include "browser-process/devtools/sessions/remote_objects.h"
#include "ipc/codec.h"

namespace bulkhead::devtools {
namespace {

constexpr std::size_t kMostBindings = 1000;
constexpr std::size_t kLongestBindingName = 1000;

msg::ResultOptions result_options_in(const Params& params) {
  if (params.has("serializationOptions")) throw Params::invalid("serializationOptions", "is not supported");
  if (params.flag("throwOnSideEffect", false)) throw Params::invalid("throwOnSideEffect", "is not supported");
  return {.awaits_promise = params.flag("awaitPromise", false),
          .by_value = params.flag("returnByValue", false),
          .is_user_gesture = params.flag("userGesture", false),
          .group = params.text("objectGroup", "")};
}

msg::CallArgument call_argument(const Params& argument, ContextId context) {
  if (!argument.has("objectId"))
    return {argument.json("value"), argument.optional_text("unserializableValue")};
  const ObjectReference reference = ObjectReference::parse(argument.text("objectId"));
  if (reference.context != context)
    throw ProtocolError{"Argument should belong to the same JavaScript world as target object"};
  return {.object = reference.object};
}

InspectedFrame::AnswerHandler expecting_evaluation(const Responder& responder, ContextId context) {
  return expecting<msg::Evaluated>(responder, [context](const msg::Evaluated& evaluated) {
    const auto* thrown = std::get_if<msg::ThrownValue>(&evaluated.result);
    if (thrown == nullptr)
      return JsonObject().add("result", to_json(std::get<msg::RemoteObject>(evaluated.result), context));
    return JsonObject()
        .add("result", to_json(thrown->value, context))
        .add("exceptionDetails", exception_details(*thrown, context));
  });
}

InspectedFrame::AnswerHandler expecting_nothing(const Responder& responder) {
  return expecting<msg::Acknowledged>(responder,
                                      [](const msg::Acknowledged& /*answer*/) { return JsonObject(); });
}

class RuntimeDomain final : public PageDomainBase {
 public:
  explicit RuntimeDomain(Session& session) : PageDomainBase(session) {
    add_switch("Runtime");
    on("Runtime.addBinding", &RuntimeDomain::add_binding);
    on("Runtime.callFunctionOn", &RuntimeDomain::call_function_on);
    on("Runtime.evaluate", &RuntimeDomain::evaluate);
    on("Runtime.getProperties", &RuntimeDomain::get_properties);
    on("Runtime.releaseObject", &RuntimeDomain::release_object);
    on("Runtime.releaseObjectGroup", &RuntimeDomain::release_object_group);
    on("Runtime.removeBinding", &RuntimeDomain::remove_binding);
  }

 private:
  // Evaluation.

  void evaluate(const Params& params, const Responder& responder) {
    if (params.has("uniqueContextId")) throw Params::invalid("uniqueContextId", "is not supported");
    const Frame& main_frame = page().main_frame().frame;
    if (main_frame.document() == nullptr && main_frame.navigation() != nullptr) {
      awaiting_document_.emplace_back(params, responder);
      return;
    }
    const ExecutionContext context = params.has("contextId")
                                         ? page().context_with(params.integer("contextId"))
                                         : page().context_in(page().main_frame(), "");
    page().ask(context, msg::EvaluateExpression{params.text("expression"), result_options_in(params)},
               expecting_evaluation(responder, context.id));
  }

  // A new tab has no document until its first page comes.
  void on_tab_event(const TabEvent::What& /*what*/) override {
    for (const auto& [params, responder] : std::exchange(awaiting_document_, {})) {
      try {
        evaluate(params, responder);
      } catch (const ProtocolError& error) {
        responder.fail(error);
      }
    }
  }

  void call_function_on(const Params& params, const Responder& responder) {
    const ObjectReference receiver = params.has("objectId")
                                         ? ObjectReference::parse(params.text("objectId"))
                                         : ObjectReference{params.integer("executionContextId")};
    msg::CallFunction call{
        params.text("functionDeclaration"), receiver.object, {}, result_options_in(params)};
    for (const Params& argument :
         params.has("arguments") ? params.objects("arguments") : std::vector<Params>()) {
      call.arguments.push_back(call_argument(argument, receiver.context));
    }
    if (call.arguments.size() > ipc::kMostElements)
      throw Params::invalid("arguments", fmt::format("may be at most {}", ipc::kMostElements));
    page().ask(page().context_with(receiver.context), std::move(call),
               expecting_evaluation(responder, receiver.context));
  }

  void get_properties(const Params& params, const Responder& responder) {
    const auto [context, object] = ObjectReference::parse(params.text("objectId"));
    const auto describe = [context, accessors_only = params.flag("accessorPropertiesOnly", false)](
                              const msg::PropertyList& list) {
      std::vector<JsonObject> properties;
      for (const msg::RemoteProperty& property : list.properties) {
        if (!accessors_only || !property.value) properties.push_back(to_json(property, context));
      }
      return JsonObject().add("result", properties);
    };
    page().ask(page().context_with(context), msg::GetProperties{object, params.flag("ownProperties", false)},
               expecting<msg::PropertyList>(responder, describe));
  }

  void release_object(const Params& params, const Responder& responder) {
    const auto [context, object] = ObjectReference::parse(params.text("objectId"));
    page().ask(page().context_with(context), msg::ReleaseObjects{.object = object},
               expecting_nothing(responder));
  }

  void release_object_group(const Params& params) {
    const msg::ReleaseObjects release{.group = params.text("objectGroup")};
    for (InspectedFrame* frame : page().frames()) {
      if (!frame->contexts.empty())
        page().ask(page().context_in(*frame, ""), release, [](const auto& /*answer*/) {});
    }
  }

  // Bindings.

  void add_binding(const Params& params, const Responder& responder) {
    const msg::Binding binding{params.text("name"), params.optional_text("executionContextName")};
    if (binding.name.size() + binding.world.value_or("").size() > kLongestBindingName)
      throw Params::invalid("name", "is too long");
    if (bindings_.size() == kMostBindings)
      throw ProtocolError{fmt::format("A session may have {} bindings", kMostBindings)};
    binding_names_.insert(binding.name);
    if (params.has("executionContextId")) {
      return page().ask(page().context_with(params.integer("executionContextId")),
                        msg::InstallBinding{binding.name}, expecting_nothing(responder));
    }
    if (std::ranges::find(bindings_, binding) == bindings_.end()) {
      bindings_.push_back(binding);
      page().send_settings();
    }
    responder.succeed();
  }

  // As in Chromium, the function stays where it is, but is no longer heard.
  void remove_binding(const Params& params) {
    const std::string name = params.text("name");
    binding_names_.erase(name);
    std::erase_if(bindings_, [&](const msg::Binding& binding) { return binding.name == name; });
    page().send_settings();
  }

  void add_settings(msg::Inspect& settings) const override {
    settings.bindings.insert(settings.bindings.end(), bindings_.begin(), bindings_.end());
  }

  // Events.

  void on_enabled() override {
    for (InspectedFrame* frame : page().frames()) {
      for (const auto& [world, id] : frame->contexts) {
        on_context_created({id, *frame, world});
      }
    }
  }

  void on_context_created(const ExecutionContext& context) override {
    const bool is_default = context.world.empty();
    const JsonObject frame = JsonObject()
                                 .add("isDefault", is_default)
                                 .add("type", is_default ? "default" : "isolated")
                                 .add("frameId", context.frame.id);
    emit("Runtime.executionContextCreated",
         JsonObject().add("context", JsonObject()
                                         .add("id", context.id)
                                         .add("origin", context.frame.frame.document()->origin().serialize())
                                         .add("name", context.world)
                                         .add("auxData", frame)));
  }

  void on_context_destroyed(ContextId context) override {
    emit("Runtime.executionContextDestroyed", JsonObject().add("executionContextId", context));
  }

  void on_console_call(ContextId context, const msg::ConsoleCalled& call) override {
    if (!is_enabled()) return;
    std::vector<JsonObject> arguments;
    arguments.reserve(call.arguments.size());
    for (const msg::RemoteObject& argument : call.arguments) {
      arguments.push_back(to_json(argument, context));
    }
    emit("Runtime.consoleAPICalled", JsonObject()
                                         .add("type", call.type)
                                         .add("args", arguments)
                                         .add("executionContextId", context)
                                         .add("timestamp", milliseconds_since_epoch())
                                         .add("stackTrace", to_json(call.stack)));
  }

  void on_unhandled(ContextId context, const msg::ThrownValue& thrown) override {
    emit("Runtime.exceptionThrown", JsonObject()
                                        .add("timestamp", milliseconds_since_epoch())
                                        .add("exceptionDetails", exception_details(thrown, context)));
  }

  void on_binding_call(ContextId context, const msg::BindingCalled& call) override {
    if (!binding_names_.contains(call.name)) return;
    session().emit(
        "Runtime.bindingCalled",
        JsonObject().add("name", call.name).add("payload", call.payload).add("executionContextId", context));
  }

  std::vector<std::pair<Params, Responder>> awaiting_document_;
  std::vector<msg::Binding> bindings_;   // For every document.
  std::set<std::string> binding_names_;  // Those for one context too.
};

}  // namespace

std::unique_ptr<Domain> make_runtime_domain(Session& session) {
  return std::make_unique<RuntimeDomain>(session);
}

}  // namespace bulkhead::devtools
