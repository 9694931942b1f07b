#include "browser-process/tabs/unloading.h"

#include <algorithm>

#include "browser-process/tabs/document_tokens.h"
#include "browser-process/tabs/frame_tree.h"
#include "common/overloaded.h"

namespace bulkhead {
namespace {

// For one document's listeners. It is longer than any healthy listener needs, yet a short wait for a user.
constexpr auto kUnloadDeadline = std::chrono::seconds(1);

}  // namespace

bool BeforeUnloadCheck::is_needed(const Frame& root) {
  return std::ranges::any_of(root.documents_in_subtree(), &DocumentHost::listens_before_unload);
}

BeforeUnloadCheck::BeforeUnloadCheck(UiThread& ui, const Frame& root, std::function<void(bool)> on_done)
    : root_(root), on_done_(std::move(on_done)), deadline_(ui.io()) {
  for (const DocumentHost* document : root.documents_in_subtree()) {
    if (document->listens_before_unload()) unasked_.push_back(document->id());
  }
  std::ranges::reverse(unasked_);
  deadline_.start({}, [this] { ask_next(); });
}

void BeforeUnloadCheck::ask_next() {
  const DocumentHost* document = nullptr;
  for (; document == nullptr && !unasked_.empty(); unasked_.pop_back()) {
    document = find(unasked_.back());
  }
  if (document == nullptr) return finish(true);
  query_ = document->ask(msg::RunBeforeUnload{}, [this](const Result<std::string>& may_leave) {
    if (may_leave && *may_leave == "false") return finish(false);
    ask_next();
  });
  wait_for(*document);
}

// The deadline is extended while the dialog is open, and once more after the user has chosen to stay, so that
// the renderer's answer can arrive. If a document is merely slow, the user leaves, and no other is asked.
void BeforeUnloadCheck::wait_for(const DocumentHost& document) {
  deadline_.start(kUnloadDeadline, [this, id = document.id(), stays = document.times_user_stayed()] {
    const DocumentHost* asked = find(id);
    if (asked == nullptr) return ask_next();
    if (asked->is_asking_to_stay() || asked->times_user_stayed() != stays) return wait_for(*asked);
    finish(true);
  });
}

void BeforeUnloadCheck::finish(bool may_leave) {
  query_.reset();
  deadline_.cancel();
  std::exchange(on_done_, nullptr)(may_leave);
}

const DocumentHost* BeforeUnloadCheck::find(DocumentId document) const {
  const std::vector<DocumentHost*> documents = root_.documents_in_subtree();
  const auto found = std::ranges::find(documents, document, &DocumentHost::id);
  return found != documents.end() ? *found : nullptr;
}

class UnloadingDocuments::Document final : private DocumentListener {
 public:
  Document(UnloadingDocuments& owner, TabId tab, DocumentId id, MessageSource source)
      : owner_(owner), tab_(tab), id_(id), source_(std::move(source)), deadline_(owner.ui_.io()) {
    renderer().add_document(id_, *this);
    deadline_.start(kUnloadDeadline, [this] { end(); });
  }
  ~Document() override { renderer().remove_document(id_); }

 private:
  RendererHost& renderer() const { return source_.site_instance->renderer(); }
  void report(TabEvent::What what) const { owner_.tab_events_.notify({tab_, std::move(what)}); }
  void end() { owner_.end(id_); }

  bool is_committed() const override { return true; }
  void on_renderer_gone() override { end(); }

  void on_message(DocumentMessage message) override {
    std::visit(
        Overloaded{
            [this](const msg::DocumentUnloaded&) { end(); },
            [this](const msg::PostMessage& post) { owner_.messages_.route(source_, post); },
            [this](const msg::Broadcast& broadcast) { owner_.messages_.route(source_, broadcast); },
            [this](const msg::ConsoleMessage& line) { report(event::Console{line.level, line.text}); },
            [this](const msg::PageProblem& problem) { report(event::Problem{problem.kind, problem.text}); },
            [&](const auto&) { renderer().decline(message); },
        },
        message);
  }

  UnloadingDocuments& owner_;
  const TabId tab_;
  const DocumentId id_;
  const MessageSource source_;
  IoTimer deadline_;
};

UnloadingDocuments::UnloadingDocuments(UiThread& ui, MessageRouter& messages, DocumentTokens& tokens,
                                       const ObserverList<TabEvent>& tab_events)
    : ui_(ui), messages_(messages), tokens_(tokens), tab_events_(tab_events) {}

UnloadingDocuments::~UnloadingDocuments() = default;

void UnloadingDocuments::keep(TabId tab, DocumentId id, MessageSource source) {
  documents_.emplace(id, std::make_unique<Document>(*this, tab, id, std::move(source)));
}

void UnloadingDocuments::end(DocumentId id) {
  tokens_.revoke(id);
  documents_.erase(id);
  if (documents_.empty()) emptied_.notify();
}

}  // namespace bulkhead
