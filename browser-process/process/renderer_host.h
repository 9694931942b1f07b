// The browser's end of one renderer: its process, its lock and its channel. It belongs to the ui thread.
//
// Each SiteInstance in the renderer shares ownership of the host, and the process is killed when the host is
// destroyed. Messages can be sent at once: they wait in shared memory until the process exists.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <tuple>

#include "browser-process/process/flow_control.h"
#include "browser-process/process/oom_score.h"
#include "browser-process/process/placement.h"
#include "browser-process/ui/observer_list.h"
#include "browser-process/ui/ui_thread.h"
#include "common/clock.h"
#include "common/url/site.h"
#include "ipc/channel.h"
#include "ipc/messages/page.h"
#include "ipc/messages/renderer_status.h"
#include "ipc/shared_region.h"

namespace bulkhead {

class RendererPool;
struct TracedProcess;

template <typename Message>
using NamesDocument = std::bool_constant<requires(Message message) { message.document; }>;
using DocumentMessage = boost::mp11::mp_copy_if<msg::FromRenderer, NamesDocument>;

// Where the messages about one document go.
class DocumentListener {
 public:
  virtual ~DocumentListener() = default;

  // Before the commit the renderer has not been told of the document, so a message about it is a violation.
  virtual bool is_committed() const = 0;
  virtual bool is_visible() const { return false; }

  virtual void on_message(DocumentMessage message) = 0;
  virtual void on_renderer_gone() = 0;
};

class RendererHost final : public std::enable_shared_from_this<RendererHost>, private FlowControl::Delegate {
 public:
  using AnswerHandler = std::function<void(Result<std::string> json)>;

  static Result<std::shared_ptr<RendererHost>> launch(RendererPool& pool, RendererId id);
  RendererHost(RendererPool& pool, RendererId id);
  ~RendererHost();

  RendererId id() const { return id_; }
  int pid() const { return pid_; }  // Zero before the fork, and after the exit.

  // A spare renderer has no lock. A renderer is locked once, before it sees any content.
  const std::optional<ProcessLock>& lock() const { return lock_; }
  void lock_to(const ProcessLock& lock);

  void add_document(DocumentId document, DocumentListener& listener);
  void remove_document(DocumentId document);
  bool has_document(DocumentId document) const { return documents_.contains(document); }
  auto documents() const { return std::views::values(documents_); }
  std::size_t document_count() const { return documents_.size(); }
  // Call it when one of its documents has been shown or hidden.
  void update_importance();

  // If this renderer is behind with its reading, the renderer that caused the message is made to wait.
  void send(msg::ToRenderer message);
  // Sends a script's message, such as a postMessage(), unless flow control drops it. True if it was sent.
  bool relay(msg::ToRenderer message, std::size_t bytes);
  // How many messages have been sent that could give work to a document that has said it is idle.
  std::uint64_t relayed_count() const { return relayed_count_; }

  // For a message that the browser will not act on. A renderer does not wait for consent, so it is told to
  // undo what it has done: to detach the frame that it made, for example.
  void decline(const DocumentMessage& message);

  // Accepts an id that this renderer has minted. If it is another's, or is not new, the renderer is killed.
  template <typename IdType>
  [[nodiscard]] bool claim(IdType id) {
    auto& last = std::get<IdType>(last_claimed_);
    if (IdMinter<IdType>::minted_by(id) != id_ || id <= last) {
      kill("it used an id that was not its to mint");
      return false;
    }
    last = id;
    return true;
  }

  // The question is withdrawn when the subscription is dropped. If the document goes, no answer comes.
  [[nodiscard]] Subscription ask(DocumentId document, msg::Question question, AnswerHandler on_answer);

  // While its messages go unread, a renderer blocks as soon as its queue is full.
  void set_reading_paused(bool paused) { flow_.set_paused(paused); }

  // `why` completes "the renderer was killed: ...".
  void kill(std::string_view why);

  // It can take a document: it has not died, and is not being killed.
  bool is_usable() const { return channel_.has_value() && !exit_cause_; }
  // Why it is gone, once it is.
  std::optional<Error> failure() const { return is_gone_ ? exit_cause_ : std::nullopt; }
  // None until the renderer has reported that it has started.
  std::optional<msg::SandboxLevel> sandbox() const { return sandbox_; }

  // How long its main thread has been in one task.
  Duration busy_for() const;
  bool is_rendering() const { return status().is_rendering != 0; }
  bool is_stopped() const;  // By a signal.
  bool is_hung() const;
  // Counts it as hung before the time-out is up, so that no document is placed in it.
  void give_up_on() { given_up_on_ = true; }

  std::uint64_t js_heap_bytes() const { return status().js_heap_bytes; }
  std::uint64_t memory_bytes(msg::MemoryOwner owner) const {
    return status().memory_bytes[static_cast<std::size_t>(owner)];
  }
  std::uint64_t long_tasks() const { return status().long_tasks; }
  std::uint64_t frames_presented() const { return status().frames_presented; }
  std::uint64_t frames_dropped() const { return status().frames_dropped; }
  std::uint64_t message_count() const { return channel_ ? channel_->message_count() : 0; }

 private:
  using Channel = ipc::Channel<msg::ToRenderer, msg::FromRenderer>;

  Status connect_and_fork();
  Result<UniqueFd> make_trace_buffer();
  const msg::RendererStatus& status() const;

  void update_reading();

  // FlowControl::Delegate.
  std::size_t backlog_bytes() const override { return channel_ ? channel_->backlog_bytes() : 0; }
  void when_drained(std::function<void()> callback) override { channel_->when_drained(std::move(callback)); }
  void on_may_read_changed() override { update_reading(); }
  void on_stalled() override;

  void on_forked(const Result<int>& pid);
  void on_exited(const Error& cause);
  void on_channel_closed(const std::optional<Error>& fault);
  void end(std::optional<Error> cause);
  void stop_process();
  void report_if_gone();

  void on_message(msg::FromRenderer message);
  void handle(msg::RendererStarted message);
  void handle(const msg::RendererFailedToStart& message);
  void handle(msg::QueryAnswered message) { answer(message.id, std::move(message.json)); }
  void handle(msg::QueryFailed message) { answer(message.id, Error{std::move(message.cause)}); }
  void handle(const msg::PipeMessage& message);
  void handle(msg::ClosePipe message);
  void handle(const msg::JoinPipes& message);
  void handle(DocumentMessage message);
  bool claim_pipes(const msg::ScriptMessage& message);
  void answer(QueryId query, Result<std::string> json);

  RendererPool& pool_;
  const RendererId id_;
  std::optional<ProcessLock> lock_;
  std::optional<Channel> channel_;
  std::optional<ipc::SharedRegion> status_;
  TracedProcess* trace_ = nullptr;

  int pid_ = 0;
  std::optional<msg::SandboxLevel> sandbox_;
  std::optional<Importance> importance_;  // What the kernel was last told.
  bool given_up_on_ = false;
  std::optional<Error> exit_cause_;  // The first cause wins: a kill's reason says more than "SIGKILL".
  bool has_exited_ = false;
  bool is_gone_ = false;

  FlowControl flow_;
  std::uint64_t relayed_count_ = 0;

  std::tuple<FrameId, DocumentId, PipeId> last_claimed_;
  std::map<DocumentId, DocumentListener*> documents_;
  std::map<QueryId, AnswerHandler> queries_;
  IdMinter<QueryId> query_ids_;
  Lifetime lifetime_;
};

}  // namespace bulkhead
