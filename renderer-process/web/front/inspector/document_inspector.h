// Answers DevTools clients' calls about one document, and tells them what its scripts do. It is a part of
// that document's window, which has none until a client attaches.
#pragma once

#include <set>
#include <span>
#include <string>
#include <utility>

#include "renderer-process/js/world.h"
#include "renderer-process/web/front/inspector/remote_objects.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/scope/scope_inspector.h"
#include "renderer-process/web/scope/supplement.h"

namespace bulkhead::web {

class Inspector;

class DocumentInspector final : public Supplement<DocumentInspector, Window>, private ScopeInspector {
 public:
  BULKHEAD_INTERFACE("DocumentInspector", nullptr)

  DocumentInspector(Window& window, Inspector& inspector) : Supplement(window), inspector_(inspector) {}

  void trace(js::Tracer& tracer) const override;

  // The browser's orders, in the window's realm and between tasks.
  void start(msg::Inspect settings);
  void stop();
  void queue(msg::InspectorCall call);

 private:
  using CallId = msg::InspectorCallId;

  void on_console_call(std::string_view type, std::span<const js::Value> arguments) override;
  void on_unhandled(const js::Value& thrown, const js::ErrorReport& place, bool is_rejection) override;
  void on_load_stage(msg::LoadStage stage) override { report(msg::StageReached{stage}); }
  const std::optional<std::string>& user_agent_override() const override { return settings_.user_agent; }

  Window& window() const { return scope(); }
  bool is_attached() const { return scope().inspector() != nullptr; }
  void report(msg::InspectorReport report) const;
  void answer(CallId call, msg::InspectorAnswer answer) const;

  void run_startup_scripts();
  void in_world(const msg::WorldName& name, const std::function<void()>& steps);
  void install_bindings(const msg::WorldName& world);
  void install_binding(const std::string& name, const msg::WorldName& world);

  void answer_failures(CallId call, const std::function<void()>& steps);
  void run(const msg::InspectorCall& call, const msg::EvaluateExpression& question);
  void run(const msg::InspectorCall& call, const msg::CallFunction& question);
  void run(const msg::InspectorCall& call, const msg::GetProperties& question);
  void run(const msg::InspectorCall& call, const msg::ReleaseObjects& question);
  void run(const msg::InspectorCall& call, const msg::InstallBinding& question);
  void run(const msg::InspectorCall& call, const msg::DescribeNode& question);
  void run(const msg::InspectorCall& call, const msg::DescribeFrameOwner& question);
  void run(const msg::InspectorCall& call, const msg::ResolveNode& question);
  void run(const msg::InspectorCall& call, const msg::MeasurePage& question);
  js::Value evaluate(const std::string& text) const;
  js::Value value_of(const msg::CallArgument& argument) const;
  void answer_with(CallId call, const msg::ResultOptions& options, const std::function<js::Value()>& compute);

  Inspector& inspector_;
  msg::Inspect settings_;
  RemoteObjects objects_;
  std::set<msg::WorldName> worlds_{""};
  std::set<std::pair<msg::WorldName, std::string>> installed_bindings_;
};

}  // namespace bulkhead::web
