#include "browser-process/tabs/unloading.h"

#include <algorithm>

#include "browser-process/tabs/tab.h"
#include "common/overloaded.h"

namespace bulkhead {
namespace {

// For one document's listeners: beyond any healthy one, yet a short wait.
constexpr auto kUnloadDeadline = std::chrono::seconds(1);

}  // namespace

bool BeforeUnloadCheck::is_needed(const Frame& root) {
  return std::ranges::any_of(root.documents_in_subtree(), &DocumentHost::listens_before_unload);
}

BeforeUnloadCheck::BeforeUnloadCheck(const Frame& root, std::function<void(bool)> on_done)
    : root_(root), on_done_(std::move(on_done)), deadline_(root.tab().context().ui.io()) {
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

// The user may take any time over the dialog, and a choice to stay gets time to come back. A document that is
// merely slow forfeits everyone's turn.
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

UnloadingDocument::UnloadingDocument(TabContext& context, TabId tab, DocumentId id, MessageSource source)
    : context_(context), tab_(tab), id_(id), source_(std::move(source)), deadline_(context.ui.io()) {
  source_.site_instance->renderer().add_document(id_, *this);
  deadline_.start(kUnloadDeadline, [this] { end(); });
}

UnloadingDocument::~UnloadingDocument() {
  source_.site_instance->renderer().remove_document(id_);
}

void UnloadingDocument::end() {
  context_.unloading.erase(DocumentId(id_));
}

void UnloadingDocument::on_message(DocumentMessage message) {
  std::visit(Overloaded{
                 [this](const msg::DocumentUnloaded&) { end(); },
                 [this](const msg::PostMessage& post) { route_message(source_, post, context_); },
                 [this](const msg::Broadcast& broadcast) { route_message(source_, broadcast, context_); },
                 [this](const msg::ConsoleMessage& line) {
                   context_.events.notify({tab_, event::Console{line.level, line.text}});
                 },
                 [this](const msg::PageProblem& problem) {
                   context_.events.notify({tab_, event::Problem{problem.kind, problem.text}});
                 },
                 [&](const auto&) { source_.site_instance->renderer().decline(message); },
             },
             message);
}

}  // namespace bulkhead
