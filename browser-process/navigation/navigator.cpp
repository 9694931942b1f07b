#include "browser-process/navigation/navigator.h"

#include "browser-process/navigation/frame_policy.h"
#include "browser-process/navigation/navigation_policy.h"
#include "browser-process/tabs/page_states.h"
#include "common/text.h"

namespace bulkhead {
namespace {

constexpr std::size_t kShownUrlBytes = 200;  // A data: URL may have megabytes.

// The frame's document, if it can move to another of its URLs without loading anything.
DocumentHost* movable_document(const Frame& frame) {
  DocumentHost* document = frame.document();
  return document != nullptr && !document->is_error_page() && document->renderer().is_usable() ? document
                                                                                               : nullptr;
}

void move_within(DocumentHost& document, const Url& url, const HistoryState& state) {
  const Tab& tab = document.frame().tab();
  tab.narrate("ui", "moves within the document, to " + url.href());
  document.frame().cancel_navigation();
  document.commit_same_document(url, state);
  document.frame().announce(FrameEvent::Kind::moved_within_document);
  tab.report(event::Changed{});
}

bool is_fragment_of(const DocumentHost* document, const Url& url) {
  return document != nullptr && url.fragment() &&
         url.without_fragment() == document->url().without_fragment();
}

// A srcdoc document has no URL worth giving as a referrer, so it gives its parent's.
Initiator initiator_of(const DocumentHost& document, std::optional<msg::ReferrerPolicy> referrer_policy = {},
                       bool is_form_submission = false) {
  const DocumentHost* referrer = &document;
  while (referrer->srcdoc()) {
    referrer = referrer->frame().parent()->document();
  }
  return {.origin = document.origin(),
          .principal = document.principal(),
          .url = referrer->url(),
          .sandbox = document.sandbox(),
          .has_user_activation = document.user_activation().is_transient(),
          .policies =
              InitiatorPolicies{document.id(), referrer->url(), document.policies(),
                                referrer_policy.value_or(document.policies().referrer), is_form_submission}};
}

NavigationParams params_to_show(const HistoryEntry& entry, const std::optional<Initiator>& initiator) {
  return {.url = entry.url,
          .initiator = initiator,
          .entry = entry.id,
          .request = entry.request,
          .is_traversal = true,
          .history_state = entry.state};
}

NavigationParams params_to_show(const FrameEntry& entry) {
  return {.url = entry.url,
          .initiator = Initiator{entry.origin, entry.principal},
          .history = msg::HistoryHandling::replace,
          .srcdoc = entry.srcdoc,
          .request = entry.request,
          .is_traversal = true,
          .history_state = entry.state};
}

// Tells the page of a refusal.
bool passes(const Status& allowed, const DocumentHost& from, const Url& url) {
  if (allowed) return true;
  from.frame().tab().report(
      event::Console{msg::ConsoleLevel::error,
                     fmt::format("Not allowed to open {}: {}", url.href(), allowed.error().message)});
  return false;
}

}  // namespace

void Navigator::go_to(Tab& tab, const Url& url, const Url& referrer) {
  const HistoryEntry* current = tab.history().at_offset(0);
  const bool is_current_url = current != nullptr && current->url == url;

  DocumentHost* document = movable_document(tab.main_frame());
  if (is_fragment_of(document, url)) {
    if (!is_current_url) tab.history().push(url, document->id());
    return move_within(*document, url, is_current_url ? current->state : nullptr);
  }
  begin(tab.main_frame(),
        {.url = url,
         .history = is_current_url ? msg::HistoryHandling::replace : msg::HistoryHandling::push,
         .referrer = referrer});
}

void Navigator::go_to(Frame& subframe, const Url& url, const Url& referrer) {
  if (DocumentHost* document = movable_document(subframe); is_fragment_of(document, url)) {
    document->record_move_to(url, nullptr, msg::HistoryHandling::push);
    return move_within(*document, url, nullptr);
  }
  begin(subframe, {.url = url, .referrer = referrer});
}

void Navigator::run_script(Tab& tab, const Url& url) {
  begin(tab.main_frame(), {.url = url, .is_script = true});
}

Status Navigator::traverse(Tab& tab, int delta, const std::optional<Initiator>& initiator) {
  const HistoryEntry* found = tab.history().at_offset(delta);
  if (found == nullptr && delta == 0 && tab.main_frame().navigation() != nullptr) {
    go_to(tab, tab.url());  // Its first page has not come yet.
    return {};
  }
  if (found == nullptr) return fail("tab {} has no {} page", tab.id().value, delta < 0 ? "earlier" : "later");
  const HistoryEntry entry = *found;

  DocumentHost* document = movable_document(tab.main_frame());
  if (delta != 0 && document != nullptr && entry.document == document->id()) {
    tab.history().arrive_at(entry.id, entry.url, entry.document);
    move_within(*document, entry.url, entry.state);
    restore_page_state(*document, msg::NavigationKind::back_forward);
    restore_subframes(tab, entry);
  } else if (delta != 0) {
    begin(tab.main_frame(), params_to_show(entry, initiator));
  } else {
    reload(tab.main_frame(), params_to_show(entry, initiator));
  }
  return {};
}

void Navigator::restore(Tab& tab) {
  const HistoryEntry* entry = tab.history().at_offset(0);
  if (entry != nullptr) begin(tab.main_frame(), params_to_show(*entry, std::nullopt));
}

void Navigator::reload(Frame& frame, NavigationParams params) {
  params.is_reload = true;
  // Once a page has reloaded itself, later reloads no longer count as the request of the site that led to it.
  if (params.initiator && params.request && !params.request->was_posted && params.url.is_http())
    params.request = std::make_shared<OriginalRequest>(OriginalRequest{params.initiator->origin});
  const bool must_ask = asks_before_reposting_ && params.request && params.request->form;
  // With no document to ask over, an error page comes first, and reloading that one asks.
  params.is_traversal = must_ask && frame.document() == nullptr;
  if (!must_ask || params.is_traversal) return begin(frame, std::move(params));
  frame.document()->confirm("Send the form again? Whatever it did, such as a purchase, may be repeated.",
                            [this, &frame, params] { begin(frame, params); });
}

// What a page asks for never overrides what the user has asked for, or it could keep the user from leaving.

void Navigator::on_navigation_requested(DocumentHost& from, Frame& target,
                                        const msg::RequestNavigation& request) {
  const Url& url = request.url;
  if (target.parent() == nullptr && target.is_being_left_by_user()) return;
  if (!request.srcdoc && !passes(check_may_navigate(from, target, url), from, url)) {
    return target.tell_parent_if_stopped();
  }
  // Navigating to the current URL replaces its entry. The initiator's renderer cannot always tell, as the
  // target may be in another process.
  const bool stays =
      target.document() != nullptr && target.document()->url() == url && !request.srcdoc && !request.form;
  const msg::HistoryHandling history = stays ? msg::HistoryHandling::replace : request.history;
  if (DocumentHost* document = movable_document(target); !request.form && is_fragment_of(document, url)) {
    document->record_move_to(url, nullptr, history);
    return move_within(*document, url, nullptr);
  }
  begin(target,
        {.url = url,
         .initiator = initiator_of(from, request.referrer_policy, request.is_form_submission),
         .history = history,
         .srcdoc = request.srcdoc,
         .request = request_bodies_.keep({from.origin(), request.form.has_value(), request.form, request.blob,
                                          request.blob ? from.policies() : msg::PolicyContainer()})});
}

void Navigator::on_traversal_requested(DocumentHost& from, int delta) {
  Frame& frame = from.frame();
  if (frame.is_being_left_by_user()) return;
  if (frame.parent() != nullptr && delta == 0) return reload(frame, params_to_show(from.frame_entry()));
  if (frame.parent() != nullptr && from.is_sandboxed(msg::kNoTopNavigation)) return;
  std::ignore = traverse(frame.tab(), delta, initiator_of(from));  // Going past either end does nothing.
}

void Navigator::on_download_requested(const DocumentHost& from, msg::DownloadLink link) {
  DownloadDelegate& downloads = for_requests_.downloads;
  const Tab& tab = from.frame().tab();
  if (link.blob && link.blob->offset > 0) return downloads.save_blob_part(tab.id(), std::move(link));

  Status allowed = check_may_download(from.sandbox());
  if (!link.blob && link.url.scheme() != "data" && Origin::of(link.url) != from.origin())
    allowed = fail("it is of another origin");
  if (allowed) allowed = downloads.admit(tab.id(), from.user_activation().is_transient());
  if (!allowed) {
    return tab.report(
        event::Console{msg::ConsoleLevel::warn,
                       fmt::format("cannot download {}: {}", shorten(link.url.href(), kShownUrlBytes),
                                   allowed.error().message)});
  }
  if (link.blob) return downloads.save_blob_part(tab.id(), std::move(link));
  downloads.save_link(ids_.next(), link, source_of(from.frame(), initiator_of(from)));
}

bool Navigator::may_open_in_new_tab(const DocumentHost& from, const Url& url) {
  return passes(check_page_may_open(from.origin(), url), from, url);
}

// The request is the opener's, but a blank document in the new tab inherits nothing from it.
void Navigator::on_unrelated_tab_opened(const DocumentHost& from, Tab& tab,
                                        const msg::OpenUnrelatedTab& request) {
  const Url& url = request.url;
  const Origin nobody = Origin::make_opaque();
  const Initiator initiator = is_about_blank(url) ? Initiator{nobody, Principal::of(nobody)}
                                                  : initiator_of(from, request.referrer_policy);
  begin(tab.main_frame(),
        {.url = url, .initiator = initiator, .request = request_bodies_.keep({initiator.origin})});
}

void Navigator::restore_subframes(const Tab& tab, const HistoryEntry& entry) {
  for (const auto& [id, wanted] : entry.frames) {
    Frame* frame = tab.find_frame(id);
    if (frame == nullptr) continue;
    DocumentHost* document = movable_document(*frame);
    if (document != nullptr && document->srcdoc() == wanted.srcdoc &&
        (document->id() == wanted.document ||
         document->url().without_fragment() == wanted.url.without_fragment())) {
      move_within(*document, wanted.url, wanted.state);
      restore_page_state(*document, msg::NavigationKind::back_forward);
    } else {
      begin(*frame, params_to_show(wanted));
    }
  }
}

void Navigator::begin(Frame& frame, NavigationParams params) {
  if (!params.initiator) frame.tab().resume("to navigate");
  const auto make_document = [this, &frame](DocumentSetup setup) {
    return std::make_unique<DocumentHost>(frame, std::move(setup), for_documents_, *this);
  };
  frame.begin_navigation(std::make_unique<NavigationRequest>(frame, ids_.next(), std::move(params),
                                                             for_requests_, make_document));
}

}  // namespace bulkhead
