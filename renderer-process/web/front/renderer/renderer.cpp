#include "renderer-process/web/front/renderer/renderer.h"

#include <unistd.h>

#include "common/log.h"
#include "ipc/channel.h"
#include "renderer-process/web/front/inspector/inspector.h"
#include "renderer-process/web/front/renderer/freezing.h"
#include "renderer-process/web/front/renderer/local_documents.h"
#include "renderer-process/web/front/renderer/memory_keeper.h"
#include "renderer-process/web/leaves/page-state/page_state.h"
#include "renderer-process/web/page/frames/frame_registry.h"
#include "renderer-process/web/page/frames/iframe.h"
#include "renderer-process/web/page/frames/user_activation.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/frames/window_messaging.h"
#include "renderer-process/web/page/widget/widgets.h"
#include "renderer-process/web/services/messaging/broadcast_channel.h"
#include "renderer-process/web/services/messaging/port_pipes.h"
#include "renderer-process/web/services/storage/storage_client.h"

namespace bulkhead::web {
namespace {

// After this much from other pages, the renderer stops reading until it has handled it. The rest then waits
// in the browser, which charges it to the sender.
constexpr std::size_t kMostUnhandledBytes = std::size_t{1} << 20;
constexpr std::size_t kCostOfAMessage = 4096;

class Renderer final : public BrowserLink {
 public:
  Renderer(std::unique_ptr<js::Runtime> runtime, const msg::ForkRenderer& orders, msg::RendererStatus& status,
           bool threads_are_scarce)
      : threads_are_scarce_(threads_are_scarce),
        agent_(std::move(runtime), orders.options.loop, js::make_terminator(), status),
        pipes_(orders.renderer, agent_.pump().inbox(),
               [this](msg::FromRenderer message) { send(std::move(message)); }),
        frames_(*this, documents_, orders.renderer),
        documents_(agent_, {*this, network_, storage_, pipes_}, frames_, widgets_,
                   orders.options.throttle_hidden_timers) {}

  Status connect(ipc::Endpoint page, ipc::Endpoint network) {
    Result<PageChannel> channel = PageChannel::open(
        agent_.pump().io(), std::move(page), ipc::WhenFull::wait,
        [this](msg::ToRenderer message) { dispatch(message); }, exit);
    if (!channel) return channel.error();
    channel_ = std::move(*channel);
    return network_.connect(agent_.pump().io(), std::move(network));
  }

  void send(msg::FromRenderer message) override { channel_->send(std::move(message)); }

  std::optional<msg::DialogClosed> run_dialog(msg::OpenDialog dialog) override {
    send(std::move(dialog));
    return channel_->wait_for<msg::DialogClosed>();
  }

  void run() { agent_.loop().run(); }

 private:
  using PageChannel = ipc::Channel<msg::FromRenderer, msg::ToRenderer>;

  // Nothing here needs saving, and workers may still be running, so there is no tidying up.
  [[noreturn]] static void exit(const std::optional<Error>& fault) {
    if (fault) log::error("the channel to the browser failed: {}", fault->message);
    ::_exit(fault ? 1 : 0);
  }

  void dispatch(msg::ToRenderer& message) {
    try {
      std::visit([this](auto& each) { this->handle(each); }, message);
    } catch (const js::Exception&) {
      log::error("there is no memory left to handle {}", ipc::message_name(message));
      std::abort();
    }
  }

  std::vector<LocalDocument*> documents_of_tab(FrameId main_frame) const {
    Frame* root = frames_.find(main_frame);
    return root == nullptr ? std::vector<LocalDocument*>() : documents_.within(*root);
  }

  // Frames and navigation.

  void handle(const msg::DescribeFrame& description) { frames_.describe(description); }

  void handle(const msg::CommitNavigation& commit) {
    log::debug("committing {}", commit.url.href());
    const js::Root<FrameScope> scope = documents_.commit(commit);
    if (!scope) return;
    if (auto* window = js::as<Window>(scope.get())) inspector_.on_commit(*window);
    if (scope->is_shut_down()) return;  // A DevTools client's script has removed the frame.
    const js::RealmScope realm(*scope);
    scope->start(commit.content);
  }

  void handle(const msg::CommitSameDocumentNavigation& commit) {
    Window* window = documents_.find_window(commit.document);
    if (window == nullptr) return;
    window->set_history_length(commit.history_length);
    if (!commit.history_state) return;
    window->queue_task(loop::TaskSource::navigation, "move within the document",
                       [window, commit] { window->move_within_document(commit.url, *commit.history_state); });
  }

  void handle(const msg::FrameCommittedElsewhere& message) {
    if (Frame* frame = frames_.find(message.frame)) frames_.commit_elsewhere(*frame);
  }

  void handle(const msg::DetachFrame& message) {
    const js::Root<Frame> frame = frames_.find(message.frame);
    if (!frame) return;
    frame_stopped_loading(*frame, false);
    frames_.remove(*frame);
  }

  void handle(const msg::ChildFrameStoppedLoading& message) {
    const js::Root<Frame> child = frames_.find(message.frame);
    if (!child || child->owner == nullptr) return;
    child->parent->window->queue_task(
        loop::TaskSource::dom_manipulation, "a frame has stopped loading",
        [child, message] { frame_stopped_loading(*child, message.has_loaded); });
  }

  void handle(const msg::ReportViolation& message) {
    if (Window* window = documents_.find_window(message.document))
      window->policies().report_navigation(message);
  }

  void handle(const msg::SetHistoryLength& message) {
    if (Window* window = documents_.find_window(message.document))
      window->set_history_length(message.length, message.entries_ahead);
  }

  void handle(msg::RestorePageState& message) {
    if (Window* window = documents_.find_window(message.document))
      restore_page_state(*window, std::move(message));
  }

  void handle(const msg::SetUserActivation& message) {
    if (Window* window = documents_.find_window(message.document))
      UserActivation::of(*window).set_active(message.is_active);
  }

  // Pixels.

  void handle(msg::ConnectCompositor& message) {
    widgets_.connect(std::move(message.endpoint));
    if (threads_are_scarce_) widgets_.start_compositor();
  }
  void handle(const msg::WidgetOrder& order) { widgets_.handle(order); }

  // The shell.

  void handle(const msg::SetVisible& message) {
    for (const LocalDocument* document : documents_of_tab(message.frame)) {
      if (Window* window = document->window()) window->set_visible(message.visible);
      if (message.visible) widgets_.on_shown(document->scope->environment().document);
    }
  }

  void handle(const msg::SetFrozen& message) {
    for (const LocalDocument* document : documents_of_tab(message.frame)) {
      set_frozen(*document->scope, message.frozen);
    }
  }

  void handle(const msg::SetExplainMode& message) {
    for (const LocalDocument* document : documents_of_tab(message.frame)) {
      *document->scope->environment().explain = message.mode;
    }
  }

  void handle(const msg::Query& query) {
    if (const auto* review = std::get_if<msg::ReviewMemory>(&query.question))
      memory_keeper_.review_now(review->sheds);
    if (std::holds_alternative<msg::Evaluate>(query.question)) widgets_.before_shell_script(query.document);
    if (LocalDocument* document = documents_.find(query.document))
      document->queries.ask(query.id, query.question);
  }

  void handle(const msg::CancelQuery& message) { documents_.cancel_query(message.id); }

  void handle(const msg::InspectorMessage& message) {
    inspector_.receive(message, documents_.find_window(message.document));
  }

  // A dialog takes its own answer, so this one is for none.
  static void handle(const msg::DialogClosed& /*answer*/) {}

  // Other pages' messages.

  void handle(const msg::DeliverMessage& delivery) {
    Message message = pipes_.receive(delivery.message);
    if (Window* window = documents_.find_window(delivery.document)) {
      queue_window_message(*window, std::move(message), frames_.find(delivery.source),
                           delivery.source_origin);
    }
    count_unhandled(delivery.message.bytes);
  }

  void handle(const msg::DeliverBroadcast& broadcast) {
    deliver_broadcast(broadcast);
    count_unhandled(broadcast.bytes);
  }

  void handle(const msg::PipeMessage& message) {
    pipes_.deliver(message);
    count_unhandled(message.message.bytes);
  }

  void handle(const msg::ClosePipe& message) { pipes_.forget(message.pipe); }

  void count_unhandled(const std::string& bytes) {
    unhandled_bytes_ += bytes.size() + kCostOfAMessage;
    if (unhandled_bytes_ < kMostUnhandledBytes) return;
    unhandled_bytes_ = 0;
    channel_->set_paused(true);
    agent_.after_waiting_tasks("read more messages", [this] { channel_->set_paused(false); });
  }

  const bool threads_are_scarce_;
  Agent agent_;
  NetworkClient network_;
  StorageClient storage_{agent_, network_};
  PortPipes pipes_;
  Widgets widgets_{agent_};
  FrameRegistry frames_;
  LocalDocuments documents_;
  Inspector inspector_{*this};
  MemoryKeeper memory_keeper_{agent_, documents_, widgets_};
  std::optional<PageChannel> channel_;
  std::size_t unhandled_bytes_ = 0;
};

}  // namespace

Status run_renderer(std::unique_ptr<js::Runtime> runtime, msg::ForkRenderer orders,
                    msg::RendererStatus& status, const Result<msg::SandboxLevel>& sandbox,
                    bool threads_are_scarce) {
  Renderer renderer(std::move(runtime), orders, status, threads_are_scarce);
  if (Status connected = renderer.connect(std::move(orders.page), std::move(orders.network)); !connected)
    return connected;
  if (!sandbox) {
    renderer.send(msg::RendererFailedToStart{sandbox.error().message});
    return {};
  }
  renderer.send(msg::RendererStarted{*sandbox});
  renderer.run();
  return {};
}

}  // namespace bulkhead::web
