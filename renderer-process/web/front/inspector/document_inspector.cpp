#include "renderer-process/web/front/inspector/document_inspector.h"

#include <algorithm>

#include "common/text.h"
#include "ipc/codec.h"
#include "renderer-process/dom/character_data.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/js/dynamic_code.h"
#include "renderer-process/web/front/inspector/inspector.h"
#include "renderer-process/web/front/inspector/stack_frames.h"
#include "renderer-process/web/page/frames/frame_registry.h"
#include "renderer-process/web/page/frames/window.h"

namespace bulkhead::web {
namespace {

constexpr std::size_t kMostConsoleArguments = 1000;

bool is_bigint_literal(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  return text.size() > 1 && text.back() == 'n' && std::all_of(text.begin(), text.end() - 1, is_ascii_digit);
}

}  // namespace

void DocumentInspector::trace(js::Tracer& tracer) const {
  Supplement::trace(tracer);
  objects_.trace(tracer);
}

void DocumentInspector::report(msg::InspectorReport report) const {
  if (!is_attached()) return;
  const auto* answered = std::get_if<msg::CallAnswered>(&report);
  const CallId call = answered != nullptr ? answered->id : CallId{};
  std::string bytes = ipc::encode(std::move(report)).bytes;
  if (bytes.size() <= msg::kLargestInspectorMessage) {
    scope().environment().send(msg::InspectorMessage{scope().environment().document, std::move(bytes)});
  } else if (call) {
    answer(call, msg::CallFailed{result_is_too_large().message});
  }
}

void DocumentInspector::answer(CallId call, msg::InspectorAnswer answer) const {
  report(msg::CallAnswered{call, std::move(answer)});
}

// Attaching.

void DocumentInspector::start(msg::Inspect settings) {
  settings_ = std::move(settings);
  const bool was_attached = is_attached();
  window().set_inspector(this);
  window().shell_tasks().run_now({.source = loop::TaskSource::shell,
                                  .name = "attach DevTools",
                                  .steps = [this] { run_startup_scripts(); }});
  if (was_attached || !settings_.has_started) return;
  if (window().has_loaded()) return on_load_stage(msg::LoadStage::loaded);
  if (window().document().ready_state != dom::ReadyState::loading)
    on_load_stage(msg::LoadStage::content_loaded);
}

void DocumentInspector::stop() {
  window().set_inspector(nullptr);
  settings_ = {};
  objects_.release_all();
}

void DocumentInspector::run_startup_scripts() {
  for (const msg::WorldName& world : worlds_) {
    js::run_script([&] { in_world(world, [&] { install_bindings(world); }); });
  }
  for (const msg::StartupScript& script : std::exchange(settings_.scripts, {})) {
    js::run_script([&] { in_world(script.world, [&] { evaluate(script.source); }); });
  }
}

void DocumentInspector::in_world(const msg::WorldName& name, const std::function<void()>& steps) {
  const js::RealmScope realm(js::global_in(inspector_.world_named(name), scope()));
  if (worlds_.insert(name).second) install_bindings(name);
  steps();
}

void DocumentInspector::install_bindings(const msg::WorldName& world) {
  for (const msg::Binding& binding : settings_.bindings) {
    if (binding.world.value_or(world) == world) install_binding(binding.name, world);
  }
}

void DocumentInspector::install_binding(const std::string& name, const msg::WorldName& world) {
  if (!installed_bindings_.emplace(world, name).second) return;
  // The function's realm keeps its window alive, and so this part of it too.
  js::Native call = js::native(
      [this, name, world](const std::string& payload) { report(msg::BindingCalled{world, name, payload}); });
  call.name = name;
  js::current_global().set(name.c_str(), js::make_function(call));
}

// What the page does.

void DocumentInspector::on_console_call(std::string_view type, std::span<const js::Value> arguments) {
  msg::ConsoleCalled call{
      .world = inspector_.name_of(js::calling_world()), .type = std::string(type), .stack = running_frames()};
  for (const js::Value& argument : arguments.first(std::min(arguments.size(), kMostConsoleArguments))) {
    call.arguments.push_back(objects_.expose_unasked(argument));
  }
  report(std::move(call));
}

void DocumentInspector::on_unhandled(const js::Value& thrown, const js::ErrorReport& place,
                                     bool is_rejection) {
  // An error that has come from a worker has only its text.
  const js::Value value = thrown.is_null() && !is_rejection ? js::Value::string(place.message) : thrown;
  report(msg::ThrownValue{is_rejection, objects_.expose_unasked(value), frames_of_throw(value, place)});
}

// What clients ask.

void DocumentInspector::queue(msg::InspectorCall call) {
  if (!scope().can_run_script()) return answer(call.id, msg::CallFailed{"The document has been unloaded"});
  const auto ask = [this, call = std::move(call)] {
    answer_failures(call.id, [&] {
      in_world(call.world, [&] { std::visit([&](const auto& each) { run(call, each); }, call.question); });
    });
  };
  window().shell_tasks().post(
      {.source = loop::TaskSource::shell, .name = "DevTools call", .steps = [ask] { js::run_script(ask); }});
}

void DocumentInspector::answer_failures(CallId call, const std::function<void()>& steps) {
  try {
    steps();
  } catch (const Error& error) {
    answer(call, msg::CallFailed{error.message});
  } catch (const js::Exception& exception) {
    if (exception.is_termination) throw;
    answer(call, msg::CallFailed{js::describe(exception).message});
  }
}

js::Value DocumentInspector::evaluate(const std::string& text) const {
  const js::UserScriptScope from_user;
  return js::evaluate({text, "<anonymous>", scope().base_url().href()});
}

js::Value DocumentInspector::value_of(const msg::CallArgument& argument) const {
  if (argument.object) return objects_.find(argument.object);
  if (argument.json) return js::parse_json(*argument.json);
  if (!argument.unserializable) return {};
  const std::string& text = *argument.unserializable;
  if (is_bigint_literal(text)) return evaluate(text);
  if (text == "NaN" || text == "Infinity" || text == "-Infinity" || text == "-0")
    return js::Value::number(js::Value::string(text).to_number());
  throw Error{"Couldn't parse value object in call argument"};
}

// An exception of `compute` is a result, and not a failure.
void DocumentInspector::answer_with(CallId call, const msg::ResultOptions& options,
                                    const std::function<js::Value()>& compute) {
  const auto succeed = [this, call, options](const js::Value& value) {
    answer_failures(call, [&] {
      answer(call, msg::Evaluated{options.by_value ? copy_of(value) : objects_.expose(value, options.group)});
    });
  };
  const auto throw_back = [this, call, options](const js::Exception& exception, bool is_rejection) {
    answer(call,
           msg::Evaluated{msg::ThrownValue{is_rejection, objects_.expose(exception.value, options.group),
                                           frames_of_throw(exception.value, js::describe(exception))}});
  };
  if (options.is_user_gesture) window().note_user_input();
  try {
    const js::Value result = compute();
    if (!options.awaits_promise || !result.is_object()) return succeed(result);
    js::Promise::resolved_with(result).then(
        succeed, [throw_back](const js::Value& reason) { throw_back({reason}, true); });
  } catch (const js::Exception& exception) {
    if (exception.is_termination) throw;
    throw_back(exception, false);
  }
}

void DocumentInspector::run(const msg::InspectorCall& call, const msg::EvaluateExpression& question) {
  answer_with(call.id, question.options, [&] { return evaluate(question.expression); });
}

void DocumentInspector::run(const msg::InspectorCall& call, const msg::CallFunction& question) {
  const js::Value receiver = question.receiver ? objects_.find(question.receiver) : js::Value();
  std::vector<js::Value> arguments;
  arguments.reserve(question.arguments.size());
  for (const msg::CallArgument& argument : question.arguments) {
    arguments.push_back(value_of(argument));
  }
  answer_with(call.id, question.options, [&] {
    const js::Value function = evaluate("(" + question.declaration + "\n)");
    if (!function.is_callable()) throw Error{"Given expression does not evaluate to a function"};
    const js::UserScriptScope from_user;
    return function.call(receiver, arguments);
  });
}

void DocumentInspector::run(const msg::InspectorCall& call, const msg::GetProperties& question) {
  answer(call.id, objects_.properties_of(question.object, question.own_only));
}

void DocumentInspector::run(const msg::InspectorCall& call, const msg::ReleaseObjects& question) {
  question.object ? objects_.release(question.object) : objects_.release_group(question.group);
  answer(call.id, msg::Acknowledged{});
}

void DocumentInspector::run(const msg::InspectorCall& call, const msg::InstallBinding& question) {
  install_binding(question.name, call.world);
  answer(call.id, msg::Acknowledged{});
}

void DocumentInspector::run(const msg::InspectorCall& call, const msg::DescribeNode& question) {
  const js::Value value = objects_.find(question.object);
  auto* node = js::as<dom::Node>(value.cell());
  if (node == nullptr) throw Error{"Object id doesn't reference a Node"};
  msg::NodeDescription description{.id = objects_.id_of(*node),
                                   .type = static_cast<std::uint32_t>(node->type()),
                                   .name = node->node_name()};
  for (const dom::Node* child = node->first_child(); child != nullptr; child = child->next_sibling()) {
    ++description.child_count;
  }
  if (const auto* text = js::as<dom::CharacterData>(node)) description.value = text->data();
  if (const dom::Element* element = node->as_element()) {
    description.local_name = element->local_name().view();
    const auto* owner = js::as<Window>(element->document().window());
    const Frame* content = owner != nullptr ? owner->frame().child_owned_by(*element) : nullptr;
    if (content != nullptr) description.content_frame = content->id;
  }
  answer(call.id, std::move(description));
}

void DocumentInspector::run(const msg::InspectorCall& call, const msg::DescribeFrameOwner& question) {
  const Frame* child = window().frames().find(question.child);
  if (child == nullptr || child->owner == nullptr) throw Error{"Frame with the given id was not found."};
  answer(call.id, msg::NodeDescription{.id = objects_.id_of(*child->owner)});
}

void DocumentInspector::run(const msg::InspectorCall& call, const msg::ResolveNode& question) {
  const js::Value node = js::in_current_world(js::Value::of(&objects_.node_with(question.node)));
  answer(call.id, objects_.expose(node, question.group));
}

// The browser asks this in a world where the window's members are still the built-in ones.
void DocumentInspector::run(const msg::InspectorCall& call, const msg::MeasurePage& question) {
  const js::Value global = js::current_global();
  if (question.scroll_to) {
    const js::Value options = js::Value::object();
    options.set("left", js::to_js(question.scroll_to->x));
    options.set("top", js::to_js(question.scroll_to->y));
    options.set("behavior", js::to_js("instant"));
    global.invoke("scrollTo", {options});
  }
  const auto pixels = [](const js::Value& object, const char* name) {
    return static_cast<float>(object.get(name).to_int32());
  };
  const js::Value root = global.get("document").get("documentElement");
  answer(call.id, msg::PageMetrics{{pixels(global, "scrollX"), pixels(global, "scrollY")},
                                   {std::max(pixels(root, "scrollWidth"), pixels(global, "innerWidth")),
                                    std::max(pixels(root, "scrollHeight"), pixels(global, "innerHeight"))}});
}

}  // namespace bulkhead::web
