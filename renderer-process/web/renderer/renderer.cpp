#include "renderer-process/web/renderer/renderer.h"

#include <unistd.h>

#include <map>

#include "common/log.h"
#include "ipc/channel.h"
#include "renderer-process/web/renderer/local_frame.h"

namespace bulkhead::web {
namespace {

class Renderer {
 public:
  Renderer(std::unique_ptr<js::Runtime> runtime, const msg::RendererOptions& options,
           msg::RendererStatus& status)
      : options_(options), agent_(std::move(runtime), options.loop, js::make_terminator(), status) {}

  Status connect(ipc::Endpoint page, ipc::Endpoint network) {
    Result<PageChannel> channel = PageChannel::open(
        agent_.pump().io(), std::move(page), ipc::WhenFull::wait,
        [this](msg::ToRenderer message) { std::visit([this](const auto& each) { handle(each); }, message); },
        exit);
    if (!channel) return channel.error();
    channel_ = std::move(*channel);
    return agent_.network().connect(agent_.pump().io(), std::move(network));
  }

  void send(msg::FromRenderer message) { channel_->send(std::move(message)); }
  void run() { agent_.loop().run(); }

 private:
  using PageChannel = ipc::Channel<msg::FromRenderer, msg::ToRenderer>;

  // Nothing here needs saving, and workers may still be running, so there is no tidying up.
  [[noreturn]] static void exit(const std::optional<Error>& fault) {
    if (fault) log::error("the channel to the browser failed: {}", fault->message);
    ::_exit(fault ? 1 : 0);
  }

  LocalFrame* frame_with(FrameId id) const {
    const auto found = frames_.find(id);
    return found == frames_.end() ? nullptr : found->second.get();
  }

  LocalFrame* frame_with(DocumentId document) const {
    for (const auto& [id, frame] : frames_) {
      if (frame->scope().environment().document == document) return frame.get();
    }
    return nullptr;
  }

  Window* window_with(auto id) const {
    const LocalFrame* frame = frame_with(id);
    return frame == nullptr ? nullptr : frame->window();
  }

  Environment environment_for(const msg::CommitNavigation& commit) {
    const std::shared_ptr<loop::Inbox>& inbox = agent_.pump().inbox();
    const auto on_idle = [this, inbox, document = commit.document] {
      inbox->post([this, document] {
        if (LocalFrame* frame = frame_with(document)) frame->queries().answer_if_idle();
      });
    };
    const auto send_from_any_thread = [this, inbox](msg::FromRenderer message) {
      if (inbox->belongs_to_this_thread()) return send(std::move(message));
      inbox->post([this, message = std::move(message)] { send(message); });
    };
    return {.document = commit.document,
            .url = commit.url,
            .origin = commit.origin,
            .is_script_file = std::holds_alternative<msg::ScriptContent>(commit.content),
            .activity = std::make_shared<loop::Activity>(on_idle),
            .explain = std::make_shared<std::atomic<msg::ExplainMode>>(commit.explain),
            .send = send_from_any_thread};
  }

  void handle(const msg::CommitNavigation& commit) {
    log::debug("committing {}", commit.url.href());
    const auto run_dialog = [this](msg::OpenDialog dialog) {
      send(std::move(dialog));
      return channel_->wait_for<msg::DialogClosed>();
    };
    frames_.erase(commit.frame);
    try {
      frames_[commit.frame] =
          std::make_unique<LocalFrame>(agent_, environment_for(commit), commit.content,
                                       Window::Settings{run_dialog, options_.throttle_hidden_timers,
                                                        commit.visible, commit.history_length});
    } catch (const js::Exception&) {
      log::error("there is no memory left for a new document");
      std::abort();
    }
  }

  void handle(const msg::CommitSameDocumentNavigation& commit) {
    Window* window = window_with(commit.document);
    if (window == nullptr) return;
    window->set_history_length(commit.history_length);
    window->queue_task(loop::TaskSource::navigation, "move within the document",
                       [window, url = commit.url] { window->move_within_document(url); });
  }

  void handle(const msg::SetHistoryLength& message) {
    if (Window* window = window_with(message.document)) window->set_history_length(message.length);
  }

  void handle(const msg::DetachFrame& message) { frames_.erase(message.frame); }

  void handle(const msg::SetVisible& message) {
    if (Window* window = window_with(message.frame)) window->set_visible(message.visible);
  }

  void handle(const msg::SetExplainMode& message) {
    if (const LocalFrame* frame = frame_with(message.frame))
      *frame->scope().environment().explain = message.mode;
  }

  void handle(const msg::Query& query) {
    if (LocalFrame* frame = frame_with(query.document)) frame->queries().ask(query.id, query.question);
  }

  void handle(const msg::CancelQuery& message) {
    for (const auto& [id, frame] : frames_) {
      frame->queries().cancel(message.id);
    }
  }

  // A dialog takes its own answer, so this one is for none.
  static void handle(const msg::DialogClosed& /*answer*/) {}

  msg::RendererOptions options_;
  Agent agent_;
  std::optional<PageChannel> channel_;
  std::map<FrameId, std::unique_ptr<LocalFrame>> frames_;
};

}  // namespace

Status run_renderer(std::unique_ptr<js::Runtime> runtime, msg::ForkRenderer orders,
                    msg::RendererStatus& status, const Result<msg::SandboxLevel>& sandbox) {
  Renderer renderer(std::move(runtime), orders.options, status);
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
