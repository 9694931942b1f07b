#include "renderer-process/web/front/hosts/wsh_scope.h"

#include <fmt/format.h>

#include <utility>

#include "common/text.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/front/hosts/bindings.h"
#include "renderer-process/web/page/loading/script_file.h"
#include "renderer-process/web/scope/delay.h"
#include "renderer-process/web/scope/supplement.h"

namespace bulkhead::web {
namespace {

// The host's objects are COM objects, whose names ignore letter case.
template <typename Self>
class CaseBlindObject : public Supplement<Self>, public js::ExoticBehaviour {
 public:
  using Supplement<Self>::Supplement;

  js::ExoticBehaviour* exotic_behaviour() override { return this; }
};

class WScript final : public CaseBlindObject<WScript> {
 public:
  BULKHEAD_INTERFACE("WScript", nullptr)
  using CaseBlindObject::CaseBlindObject;

  js::Value named_item(const std::string& name) override {
    for (const js::Member& member : own_interface.members) {
      if (member.name != name && equals_ignoring_case(member.name, name))
        return js::Value::of(this).get(member.name.c_str());
    }
    return {};
  }

  void echo(const js::Rest& values) const {
    std::vector<std::string> words;
    for (const js::Value& value : values) {
      words.push_back(value.is_undefined() ? "" : value.to_string());
    }
    scope().print(msg::ConsoleLevel::log, fmt::format("{}", fmt::join(words, " ")));
  }

  void sleep(double milliseconds) const {
    const Duration duration = checked_delay(milliseconds);
    Agent& agent = scope().agent();
    scope().narrator().around_step(fmt::format("WScript.Sleep({}) lets the loop turn", milliseconds), [&] {
      agent.pause_task([&] { agent.loop().run_until(agent.loop().now() + duration); });
    });
  }
};

class HostNames final : public CaseBlindObject<HostNames> {
 public:
  BULKHEAD_INTERFACE("ScriptHostNames", nullptr)
  using CaseBlindObject::CaseBlindObject;

  js::Value named_item(const std::string& name) override {
    return equals_ignoring_case(name, "WScript") ? js::Value::of(&WScript::of(scope())) : js::Value();
  }
};

}  // namespace

void WshScope::start(const msg::DocumentContent& /*content*/) {
  js::install_named_properties(*this, HostNames::of(*this));
  run_script_file(*this, [this](std::optional<Error> error) {
    cancel_all_work();
    stop_active_objects();
    announce_load(std::move(error));
  });
}

void bind_wsh_scope() {
  js::Binder<WScript>(0).method("Echo", &WScript::echo).method("Sleep", &WScript::sleep);
}

}  // namespace bulkhead::web
