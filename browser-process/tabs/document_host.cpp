#include "browser-process/tabs/document_host.h"

#include "browser-process/tabs/tab.h"

namespace bulkhead {
namespace {

constexpr std::size_t kLongestTitle = 4096;  // As in Chromium.

}  // namespace

DocumentHost::DocumentHost(Frame& frame, std::shared_ptr<SiteInstance> site_instance, Url url, Origin origin)
    : frame_(frame),
      site_instance_(std::move(site_instance)),
      id_(tab().context().document_ids.next()),
      url_(std::move(url)),
      origin_(std::move(origin)) {
  renderer().add_document(id_, *this);
}

DocumentHost::~DocumentHost() {
  renderer().remove_document(id_);
  tab().context().network.revoke_document(id_);
}

void DocumentHost::commit(msg::DocumentContent content) {
  if (const auto* error_page = std::get_if<msg::ErrorPageContent>(&content)) {
    is_error_page_ = true;
    load_error_ = Error{error_page->cause};
  }
  renderer().send(msg::CommitNavigation{.frame = frame_.id(),
                                        .document = id_,
                                        .url = url_,
                                        .origin = origin_,
                                        .content = std::move(content),
                                        .history_length = history_length(),
                                        .visible = tab().is_visible(),
                                        .explain = tab().settings().explain});
}

void DocumentHost::commit_same_document(const Url& url) {
  url_ = url;
  renderer().send(msg::CommitSameDocumentNavigation{id_, url_, history_length()});
}

void DocumentHost::close_dialog(msg::DialogClosed answer) {
  if (std::exchange(dialog_, std::nullopt)) renderer().send(std::move(answer));
}

Tab& DocumentHost::tab() const {
  return frame_.tab();
}

bool DocumentHost::is_committed() const {
  return frame_.document() == this;
}

bool DocumentHost::is_narrated() const {
  return tab().settings().explain == msg::ExplainMode::everything;
}

std::uint32_t DocumentHost::history_length() const {
  return static_cast<std::uint32_t>(tab().history().length());
}

void DocumentHost::on_message(msg::DocumentLoaded message) {
  has_loaded_ = true;
  tab().narrate(renderer(), "the load event has fired");
  if (!message.error) return tab().report(event::Changed{});
  load_error_ = fail("cannot load {}: {}", url_.href(), message.error->message);
  tab().report(event::LoadFailed{load_error_->message});
}

void DocumentHost::on_message(msg::TitleChanged message) {
  title_ = message.title.substr(0, kLongestTitle);
}

void DocumentHost::on_message(msg::ConsoleMessage message) {
  tab().report(event::Console{message.level, std::move(message.text), is_narrated()});
}

void DocumentHost::on_message(msg::PageProblem message) {
  tab().report(event::Problem{message.kind, std::move(message.text), is_narrated()});
}

void DocumentHost::on_message(msg::Explanation message) {
  tab().report(event::Narration{std::move(message.text)});
}

void DocumentHost::on_message(msg::RequestNavigation message) {
  tab().context().navigator.on_navigation_requested(*this, message.url, message.history);
}

void DocumentHost::on_message(msg::RequestTraversal message) {
  tab().context().navigator.on_traversal_requested(*this, message.delta);
}

void DocumentHost::on_message(msg::NavigatedWithinDocument message) {
  if (message.url.without_fragment() != url_.without_fragment() && Origin::of(message.url) != origin_) {
    return renderer().kill("it claimed a URL of another origin");
  }
  url_ = std::move(message.url);
  if (message.history == msg::HistoryHandling::push) {
    tab().history().push(url_, id_);
    renderer().send(msg::SetHistoryLength{id_, history_length()});
  } else {
    tab().history().replace(url_, id_);
  }
}

void DocumentHost::on_message(msg::OpenDialog message) {
  const event::Dialog dialog{message.kind, std::move(message.message), std::move(message.default_text)};
  dialog_ = dialog;
  if (frame_.is_being_left_by_user()) return close_dialog();  // Or a page could hold its user with dialogs.
  if (tab().settings().accepts_dialogs) close_dialog({.accepted = true, .text = dialog.default_text});
  tab().report(dialog);
}

void DocumentHost::on_renderer_gone() {
  dialog_.reset();
  if (is_committed()) tab().report(event::Crashed{renderer().failure()->message});
}

}  // namespace bulkhead
