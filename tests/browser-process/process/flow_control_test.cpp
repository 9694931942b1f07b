#include "browser-process/process/flow_control.h"

#include "tests/support/runner/catch.h"

namespace bulkhead {
namespace {

struct FakeRenderer final : FlowControl::Delegate {
  explicit FakeRenderer(UiThread& thread) : ui(thread) {}

  std::size_t backlog_bytes() const override { return backlog; }
  void when_drained(std::function<void()> callback) override { on_drained = std::move(callback); }
  void on_may_read_changed() override { is_read = flow.may_read(); }
  void on_stalled() override { ui.stop(); }

  void drain() {
    backlog = 0;
    on_drained();
  }

  UiThread& ui;
  std::size_t backlog = 0;
  std::function<void()> on_drained;
  bool is_read = true;
  FlowControl flow{*this, ui, Duration()};
};

TEST_CASE("only the renderer that adds to a large backlog waits, and only until the backlog has drained") {
  UiThread ui;
  FakeRenderer receiver(ui);
  FakeRenderer modest(ui);
  FakeRenderer flooder(ui);
  receiver.backlog = FlowControl::kComfortableBacklog;
  receiver.flow.charge(modest.flow);
  ++receiver.backlog;
  receiver.flow.charge(flooder.flow);
  receiver.flow.charge(receiver.flow);
  CHECK(modest.is_read);
  CHECK(receiver.is_read);
  CHECK_FALSE(flooder.is_read);

  receiver.drain();
  CHECK(flooder.is_read);
}

TEST_CASE("a receiver that never reads releases its senders, and loses scripts' messages until it reads") {
  UiThread ui;
  FakeRenderer receiver(ui);
  FakeRenderer sender(ui);
  receiver.backlog = FlowControl::kComfortableBacklog + 1;
  receiver.flow.charge(sender.flow);
  CHECK(receiver.flow.admit_script_message(1));

  ui.run();
  CHECK(sender.is_read);
  CHECK_FALSE(receiver.flow.admit_script_message(1));

  receiver.drain();
  CHECK(receiver.flow.admit_script_message(1));
}

TEST_CASE("a sender waits for the last of its receivers, and either side may go first") {
  UiThread ui;
  auto sender = std::make_unique<FakeRenderer>(ui);
  std::vector<std::unique_ptr<FakeRenderer>> receivers(2);
  for (auto& receiver : receivers) {
    receiver = std::make_unique<FakeRenderer>(ui);
    receiver->backlog = FlowControl::kFullBacklog;
    receiver->flow.charge(sender->flow);
  }
  receivers[0].reset();
  CHECK_FALSE(sender->is_read);
  if (GENERATE(false, true)) sender.reset();
  receivers[1].reset();
  CHECK((!sender || sender->is_read));
}

TEST_CASE("what a renderer stores behind a dialog is bounded, though its backlog is empty") {
  UiThread ui;
  FakeRenderer receiver(ui);
  receiver.flow.on_dialog_opened();
  CHECK(receiver.flow.admit_script_message(FlowControl::kFullBacklog / 2));
  CHECK_FALSE(receiver.flow.admit_script_message(FlowControl::kFullBacklog / 2));
  receiver.flow.on_dialog_closed();
  CHECK(receiver.flow.admit_script_message(FlowControl::kFullBacklog / 2));
}

}  // namespace
}  // namespace bulkhead
