#include "tests/support/realm/test_realm.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <stdexcept>

#include "renderer-process/js/runtime.h"
#include "renderer-process/js/script.h"
#include "renderer-process/loop/io_pump.h"
#include "renderer-process/loop/task_group.h"

namespace bulkhead::js {
namespace {

// A process can start the engine only once, so its tests share a Runtime.
class SharedRuntime final : private loop::TaskOwner {
 public:
  SharedRuntime() {
    Result<std::unique_ptr<Runtime>> created = Runtime::create();
    if (!created) throw std::runtime_error(created.error().message);
    runtime_ = std::move(*created);
    runtime_->warm_up();
    runtime_->attach(tasks_, pump_.inbox(), make_terminator());
    // The engine's static destructors expect it to have been shut down, which its helper threads prevent.
    ::on_exit(exit_without_destructors, nullptr);
  }

 private:
  static void exit_without_destructors(int status, void* /*argument*/) {
    std::fflush(nullptr);
    ::_exit(status);
  }

  void around_task(const loop::Task& /*task*/, const std::function<void()>& run) override { run(); }

  loop::IoPump pump_;
  loop::EventLoop loop_{pump_, loop::html_policy()};
  loop::TaskGroup tasks_{loop_, *this, std::make_shared<loop::Activity>()};
  std::unique_ptr<Runtime> runtime_;
};

}  // namespace

class TestRealm::Global final : public Cell, public RealmHost {
 public:
  BULKHEAD_INTERFACE("TestGlobal", nullptr)

  std::vector<std::string> reported_exceptions;

 private:
  bool can_run_script() const override { return true; }
  void report_exception(const Exception& exception) override {
    reported_exceptions.push_back(describe(exception).message);
  }
  void promise_rejected(const Promise& /*promise*/) override {}
  void rejection_handled(const Promise& /*promise*/) override {}
  ModuleHost& module_host() override { throw type_error("a test realm loads no modules"); }
  bool observes_microtasks() const override { return false; }
  void around_microtask(std::string_view /*kind*/, const std::function<void()>& run) override { run(); }
};

Root<Cell> TestRealm::make_global() {
  [[maybe_unused]] static const auto* const runtime = new SharedRuntime;
  auto owned = std::make_unique<Global>();
  Global& global = *owned;
  create_realm(std::move(owned), global, kEverywhere);
  return &global;
}

TestRealm::TestRealm() : global_(make_global()), scope_(*global_) {}

const Cell& TestRealm::global() const {
  return *global_;
}

std::string TestRealm::evaluate(std::string_view script) const {
  const RealmScope scope(*global_);
  std::string outcome;
  run_script([&] {
    try {
      outcome = js::evaluate({.text = std::string(script), .file = "test.js"}).to_string();
    } catch (const Exception& exception) {
      outcome = "throws " + describe(exception).message;
    }
  });
  return outcome;
}

const std::vector<std::string>& TestRealm::reported_exceptions() const {
  return static_cast<const Global&>(*global_).reported_exceptions;
}

void TestRealm::collect_garbage() {
  Runtime::current().collect_garbage();
}

}  // namespace bulkhead::js

// LeakSanitizer cannot see into the engine's heap, so all that is reached only from there would count as
// leaked.
extern "C" int __lsan_is_turned_off() {  // NOLINT(readability-identifier-naming)
  return 1;
}
