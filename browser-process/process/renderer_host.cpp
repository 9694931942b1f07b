#include "browser-process/process/renderer_host.h"

#include <algorithm>

#include "browser-process/process/renderer_pool.h"
#include "browser-process/tracing/trace_session.h"
#include "common/log.h"
#include "common/overloaded.h"
#include "common/system_resources.h"

namespace bulkhead {

Result<std::shared_ptr<RendererHost>> RendererHost::launch(RendererPool& pool, RendererId id) {
  auto host = std::make_shared<RendererHost>(pool, id);
  const Status launched = host->connect_and_fork();
  if (!launched) return fail("cannot start a renderer: {}", launched.error().message);
  return host;
}

RendererHost::RendererHost(RendererPool& pool, RendererId id)
    : pool_(pool), id_(id), flow_(*this, pool.ui(), pool.options().hang_timeout) {}

RendererHost::~RendererHost() {
  pool_.on_renderer_unusable(*this);
  pool_.pipes().close_all_of(*this);
  stop_process();
  if (trace_ != nullptr) trace_->is_abandoned = true;
  pool_.network().remove_renderer(id_);
  pool_.on_renderer_destroyed(id_);
}

Status RendererHost::connect_and_fork() {
  if (Status spare = check_spare_descriptors(); !spare) return spare;
  auto page = ipc::make_endpoints();
  if (!page) return page.error();
  auto network = ipc::make_endpoints(ipc::kStreamQueueBytes);
  if (!network) return network.error();
  Result<UniqueFd> status_memory =
      ipc::SharedRegion::allocate("bulkhead-status", sizeof(msg::RendererStatus));
  if (!status_memory) return status_memory.error();
  Result<ipc::SharedRegion> status = ipc::SharedRegion::map(*status_memory);
  if (!status) return status.error();
  Result<UniqueFd> trace_buffer = make_trace_buffer();
  if (!trace_buffer) return trace_buffer.error();
  Result<Channel> channel = Channel::open(
      pool_.ui().io(), std::move(page->first), ipc::WhenFull::buffer,
      [this](msg::FromRenderer message) { on_message(std::move(message)); },
      [this](const std::optional<Error>& fault) { on_channel_closed(fault); });
  if (!channel) return channel.error();

  status_.emplace(std::move(*status));
  channel_.emplace(std::move(*channel));
  update_reading();
  pool_.network().add_renderer(id_, std::move(network->first));
  const auto on_forked = [weak = weak_from_this(), &children = pool_.children()](const Result<int>& pid) {
    if (const auto self = weak.lock()) return self->on_forked(pid);
    if (!pid) return;
    // The host has been destroyed meanwhile, so its process is not wanted.
    children.watch(*pid, [](ExitStatus) {});
    children.kill(*pid);
  };
  return pool_.zygote().fork_renderer({.renderer = id_,
                                       .options = pool_.options().renderer,
                                       .page = std::move(page->second),
                                       .network = std::move(network->second),
                                       .status = std::move(*status_memory),
                                       .trace = std::move(*trace_buffer)},
                                      on_forked);
}

Result<UniqueFd> RendererHost::make_trace_buffer() {
  if (pool_.trace() == nullptr) return UniqueFd();
  Result<TraceSession::NewProcess> traced = pool_.trace()->add_process("spare renderer");
  if (!traced) return traced.error();
  trace_ = traced->record;
  return std::move(traced->buffer);
}

void RendererHost::lock_to(const ProcessLock& lock) {
  BULKHEAD_CHECK(!lock_);
  lock_ = lock;
  if (trace_ != nullptr) trace_->name = "renderer " + lock.serialize();
}

void RendererHost::add_document(DocumentId document, DocumentListener& listener) {
  BULKHEAD_CHECK(lock_.has_value());
  documents_.emplace(document, &listener);
  pool_.on_document_added(document);
  if (listener.is_visible()) update_importance();
}

void RendererHost::remove_document(DocumentId document) {
  documents_.erase(document);
  pool_.on_document_removed(document);
  // Posted, since the documents' tab may be half destroyed, and the process may be about to end.
  if (importance_ == Importance::visible) pool_.ui().post(lifetime_.guard([this] { update_importance(); }));
}

void RendererHost::update_importance() {
  if (!pool_.children().is_watching(pid_)) return;
  const Importance importance = std::ranges::any_of(documents(), &DocumentListener::is_visible)
                                    ? Importance::visible
                                    : Importance::hidden;
  if (std::exchange(importance_, importance) != importance) adjust_oom_score(pid_, importance);
}

void RendererHost::send(msg::ToRenderer message) {
  // It lets the parent's load event fire, so it counts as a script's message does.
  if (std::holds_alternative<msg::ChildFrameStoppedLoading>(message)) ++relayed_count_;
  if (std::holds_alternative<msg::DialogClosed>(message)) flow_.on_dialog_closed();
  if (!channel_) return;
  channel_->send(std::move(message));
  if (RendererHost* sender = pool_.current_sender()) flow_.charge(sender->flow_);
}

bool RendererHost::relay(msg::ToRenderer message, std::size_t bytes) {
  if (!channel_ || !flow_.admit_script_message(bytes)) return false;
  ++relayed_count_;
  send(std::move(message));
  return true;
}

void RendererHost::on_stalled() {
  log::warn("process {} is not reading, so scripts' messages to it are dropped until it does", pid_);
}

Subscription RendererHost::ask(DocumentId document, msg::Question question, AnswerHandler on_answer) {
  const QueryId query = query_ids_.next();
  queries_.emplace(query, std::move(on_answer));
  send(msg::Query{query, document, std::move(question)});
  return {this, lifetime_.guard([query](RendererHost* self) {
            if (self->queries_.erase(query) > 0) self->send(msg::CancelQuery{query});
          })};
}

// A renderer can send messages before the zygote has reported its pid. They are left unread until then, so
// handlers always know the pid. After the exit, all that is left in the queue is read.
void RendererHost::update_reading() {
  if (channel_) channel_->set_paused((!flow_.may_read() || pid_ == 0) && !has_exited_);
}

const msg::RendererStatus& RendererHost::status() const {
  return *reinterpret_cast<const msg::RendererStatus*>(status_->bytes().data());
}

Duration RendererHost::busy_for() const {
  const std::int64_t since = status().busy_since;
  if (since <= 0) return {};
  return std::max(SteadyClock().now() - TimePoint(Duration(since)), Duration{});
}

bool RendererHost::is_stopped() const {
  return pool_.children().is_stopped(pid_);
}

bool RendererHost::is_hung() const {
  return given_up_on_ || is_stopped() || busy_for() >= pool_.options().hang_timeout;
}

// The process's life. A renderer counts as gone once it has exited and its last messages have been read.

void RendererHost::on_forked(const Result<int>& pid) {
  if (!pid) {
    channel_.reset();
    return on_exited(fail("cannot start a renderer: {}", pid.error().message));
  }
  pid_ = *pid;
  pool_.children().watch(pid_, lifetime_.guard([this](ExitStatus status) {
    on_exited(fail("the renderer (process {}) {}", pid_, status.describe()));
  }));
  if (trace_ != nullptr) trace_->pid = pid_;
  log::info("renderer {} is process {}", id_.value, pid_);
  update_importance();
  update_reading();
  if (!channel_) stop_process();
  pool_.on_renderer_changed();
}

void RendererHost::kill(std::string_view why) {
  log::info("killing process {}: {}", pid_, why);
  end(fail("the renderer (process {}) was killed: {}", pid_, why));
}

void RendererHost::on_channel_closed(const std::optional<Error>& fault) {
  if (fault) return kill(fault->message);
  end(std::nullopt);  // The process is dying already, and its exit status will say why.
}

void RendererHost::end(std::optional<Error> cause) {
  if (!exit_cause_) exit_cause_ = std::move(cause);
  channel_.reset();
  pool_.on_renderer_unusable(*this);
  stop_process();
  report_if_gone();
}

void RendererHost::stop_process() {
  if (!has_exited_) pool_.children().kill(pid_);
  if (trace_ != nullptr && !trace_->ended) trace_->ended = SteadyClock().now();
}

void RendererHost::on_exited(const Error& cause) {
  if (!exit_cause_) exit_cause_ = cause;
  has_exited_ = true;
  pool_.on_renderer_unusable(*this);
  update_reading();
  report_if_gone();
}

void RendererHost::report_if_gone() {
  if (channel_ || !has_exited_ || std::exchange(is_gone_, true)) return;
  const auto keep_alive = shared_from_this();
  log::info("{}", exit_cause_->message);
  pid_ = 0;
  queries_.clear();
  flow_.release_senders();
  pool_.pipes().close_all_of(*this);
  pool_.network().remove_renderer(id_);
  for (const auto& [document, listener] : std::map(documents_)) {
    if (has_document(document)) listener->on_renderer_gone();
  }
  pool_.on_renderer_changed();
}

// Messages. Nothing in them is trusted.

void RendererHost::on_message(msg::FromRenderer message) {
  const auto keep_alive = shared_from_this();
  const bool is_greeting = std::holds_alternative<msg::RendererStarted>(message) ||
                           std::holds_alternative<msg::RendererFailedToStart>(message);
  if (is_greeting == sandbox_.has_value()) {
    return kill(fmt::format("it sent {} out of order", ipc::message_name(message)));
  }
  pool_.set_current_sender(this);
  std::visit([this](auto& alternative) { this->handle(std::move(alternative)); }, message);
  pool_.set_current_sender(nullptr);
}

void RendererHost::handle(msg::RendererStarted message) {
  sandbox_ = message.sandbox;
  pool_.on_renderer_changed();
}

void RendererHost::handle(const msg::RendererFailedToStart& message) {
  exit_cause_ = fail("cannot start a renderer: {}", message.cause);
  end(exit_cause_);
}

void RendererHost::handle(const msg::PipeMessage& message) {
  if (claim_pipes(message.message)) pool_.pipes().on_message(*this, message);
}

void RendererHost::handle(msg::ClosePipe message) {
  pool_.pipes().on_message(*this, message);
}

void RendererHost::handle(const msg::JoinPipes& message) {
  pool_.pipes().on_message(*this, message);
}

void RendererHost::handle(DocumentMessage message) {
  const auto* post = std::get_if<msg::PostMessage>(&message);
  if (post != nullptr && !claim_pipes(post->message)) return;
  if (std::holds_alternative<msg::OpenDialog>(message)) flow_.on_dialog_opened();

  const DocumentId document = std::visit([](const auto& each) { return each.document; }, message);
  if (const auto found = documents_.find(document); found != documents_.end()) {
    if (!found->second->is_committed()) return kill("it spoke for a document that it had not been given");
    return found->second->on_message(std::move(message));
  }
  if (pool_.has_document(document)) return kill("it spoke for a document in another process");
  decline(message);  // The document was replaced while the message was on its way.
}

bool RendererHost::claim_pipes(const msg::ScriptMessage& message) {
  if (message.pipes.size() > msg::kMostPortsPerMessage || message.bytes.size() > msg::kLargestScriptMessage) {
    kill("it sent a script's message that is too large");
    return false;
  }
  return std::ranges::all_of(message.pipes, [this](PipeId pipe) { return claim(pipe); });
}

void RendererHost::decline(const DocumentMessage& message) {
  std::visit(Overloaded{
                 [this](const msg::OpenDialog&) { send(msg::DialogClosed{}); },
                 [this](const msg::CreateChildFrame& made) { send(msg::DetachFrame{made.child.frame}); },
                 [this](const msg::OpenPopup& made) { send(msg::DetachFrame{made.popup.frame}); },
                 [this](const msg::PostMessage& post) { PipeTable::drop(*this, post.message); },
                 [](const auto&) {},
             },
             message);
}

void RendererHost::answer(QueryId query, Result<std::string> json) {
  if (const auto asked = queries_.extract(query)) asked.mapped()(std::move(json));
}

}  // namespace bulkhead
