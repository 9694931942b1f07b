#include "browser-process/navigation/navigation_request.h"

#include <algorithm>

#include "browser-process/navigation/frame_policy.h"
#include "browser-process/navigation/navigation_policy.h"
#include "browser-process/tabs/document_tokens.h"
#include "browser-process/tabs/page_states.h"
#include "browser-process/tabs/tab_list.h"
#include "common/trace.h"
#include "common/url/trustworthy.h"

namespace bulkhead {
namespace {

// How long a task of the old document may hold up the commit. It is longer than any healthy task, yet a short
// wait for a user.
constexpr auto kPatience = std::chrono::seconds(1);

constexpr std::string_view kTraceCategory = "navigation";

std::string describe_choice(const DocumentHost& next, const DocumentHost* old) {
  const RendererHost& renderer = next.renderer();
  const bool stays = old != nullptr && &old->renderer() == &renderer;
  return fmt::format("picks {}, locked to {} ({})",
                     renderer.pid() != 0 ? fmt::format("process {}", renderer.pid()) : "a fresh fork",
                     renderer.lock()->serialize(),
                     describe(stays ? PlacementReason::same_site_instance : next.placement_reason()));
}

bool has_cross_site_ancestor(const DocumentHost& document) {
  return std::ranges::any_of(document.frame().ancestor_documents(), [&](const DocumentHost* ancestor) {
    return ancestor->principal().site != document.principal().site;
  });
}

msg::NavigationStart start_of(const NavigationParams& params) {
  using enum msg::NavigationKind;
  const auto now =
      std::chrono::duration_cast<std::chrono::microseconds>(SteadyClock().now().time_since_epoch());
  return {params.is_reload ? reload : params.is_traversal ? back_forward : navigate, now.count()};
}

// What goes wrong in a subframe is only a warning: the page around it goes on.
void report_commit(Frame& frame, const event::Committed& committed) {
  const Tab& tab = frame.tab();
  const std::optional<Error> crash = frame.document()->renderer().failure();
  if (frame.parent() == nullptr) {
    if (committed.error) tab.report(event::LoadFailed{committed.error->message});
    if (crash) tab.report(event::Crashed{crash->message});
    return tab.report(committed);
  }
  if (crash) frame.on_document_crashed();
  if (const std::optional<Error>& error = crash ? crash : committed.error) {
    tab.report(event::Console{msg::ConsoleLevel::warn, error->message});
  }
  tab.report(event::Changed{});
}

}  // namespace

NavigationSource source_of(const Frame& frame, const std::optional<Initiator>& initiator) {
  NavigationSource source{.tab = frame.tab().id(), .browser_context = frame.tab().settings().browser_context};
  if (const Frame* parent = frame.parent()) {
    source.top_level_site = parent->document()->top_level_site();
    source.has_cross_site_frames = has_cross_site_ancestor(*parent->document());
    source.parent_origin = parent->document()->origin();
  }
  source.has_user_activation = !initiator || initiator->has_user_activation;
  if (initiator) {
    source.initiator = initiator->origin;
    if (Origin::of(initiator->url) == initiator->origin) source.referrer = initiator->url;
    if (initiator->policies) source.referrer_policy = initiator->policies->referrer_policy;
  }
  return source;
}

NavigationRequest::NavigationRequest(Frame& frame, NavigationId id, NavigationParams params,
                                     const Collaborators& collaborators, DocumentFactory make_document)
    : frame_(frame),
      tab_(frame.tab()),
      collaborators_(collaborators),
      make_document_(std::move(make_document)),
      id_(id),
      params_(std::move(params)),
      start_(start_of(params_)),
      policies_(frame, collaborators.frames, params_.initiator ? params_.initiator->policies : std::nullopt),
      sandbox_(frame.sandbox()),
      patience_(collaborators.ui.io()) {
  // Posted, so that of several navigations asked for in a row only the last reaches the network.
  collaborators_.ui.post(lifetime_.guard([this] { start(); }));
}

NavigationRequest::~NavigationRequest() {
  if (!has_become_download_) collaborators_.network.cancel_navigation(id_);
  enter_phase({});
}

void NavigationRequest::start() {
  tab_.narrate("ui", fmt::format("{} navigates {}to {}", is_user_initiated() ? "the user" : "the page",
                                 is_subframe() ? "a frame " : "", url().href()));
  if (!BeforeUnloadCheck::is_needed(frame_)) return fetch();

  enter_phase("wait for beforeunload");
  before_unload_.emplace(collaborators_.ui, frame_, [this](bool may_leave) {
    may_leave ? fetch() : give_up(load_error(fail("the user chose to stay on the page")));
  });
}

void NavigationRequest::fetch() {
  if (params_.srcdoc) return show(msg::SrcdocContent{*params_.srcdoc});
  if (is_about_blank(url())) return show(msg::BlankContent{});

  const OriginalRequest* original = params_.request.get();
  if (original != nullptr && original->was_posted) {
    if (!original->form)
      return show_error_page(load_error(fail("the form that it came from is no longer kept")));
    if (params_.is_traversal)
      return show_error_page(load_error(fail("it came from a form, which only a reload sends again")));
  }

  enter_phase("wait for the response");
  tab_.narrate("network", url().scheme() == "file" ? "asks the storage thread for the file" : "fetches it");
  NavigationSource source = source_of(frame_, params_.initiator);
  if (is_user_initiated()) source.referrer = params_.referrer;
  source.is_reload = params_.is_reload;
  if (original != nullptr) {
    if (is_user_initiated() || original->form) source.initiator = original->initiator;
    if (original->form) source.form = {original->form->content_type, original->form->body};
    if (original->blob) source.blob = {original->blob->type, original->blob->bytes};
  }
  if (const Status allowed = policies_.check_request(url(), source); !allowed)
    return show_error_page(load_error(allowed.error()));
  collaborators_.network.start_navigation(
      id_, url(),
      {.on_redirect = [this](const Url& location) { on_redirect(location); },
       .on_response = [this](const Result<NavigationResponse>& response) { on_response(response); }},
      std::move(source));
}

void NavigationRequest::on_redirect(const Url& location) {
  params_.url = location;
  params_.history_state = nullptr;
  policies_.report_redirect(location);
  tab_.narrate("network", "follows a redirect to " + location.href());
}

void NavigationRequest::on_response(const Result<NavigationResponse>& response) {
  // An error in reading a file names the file already.
  if (!response)
    return show_error_page(url().scheme() == "file" ? response.error() : load_error(response.error()));
  params_.url = response->url;
  http_status_ = response->status;
  if (params_.request && params_.request->was_posted && !response->was_posted)
    params_.request = std::make_shared<OriginalRequest>(OriginalRequest{params_.request->initiator});
  tab_.narrate("network", fmt::format("has the response ({}, {}), and holds its body", response->status,
                                      response->content_type));

  if (has_no_content(*response)) {
    const Error error = load_error(fail("the server answered {}, with no content", response->status));
    return frame_.document() != nullptr ? give_up(error) : show_error_page(error);
  }
  if (!params_.is_script && is_download(*response, is_subframe())) return download(*response);
  if (const Status allowed = policies_.accept_response(*response); !allowed) {
    return show_error_page(load_error(allowed.error()));
  }
  sandbox_ |= policies_.sandbox();
  referrer_ = response->referrer;
  Result<msg::DocumentContent> content = content_for(*response, params_.is_script);
  if (!content) return show_error_page(load_error(content.error()));
  show(std::move(*content));
}

void NavigationRequest::show(msg::DocumentContent content) {
  content_ = std::move(content);
  decide_origin();
  if (!must_wait_for_old_document()) return choose_renderer();

  enter_phase("wait for the old document");
  ping_ = frame_.document()->ask(msg::Ping{}, [this](const Result<std::string>&) { choose_renderer(); });
  patience_.start(kPatience, [this] { on_old_document_stuck(); });
}

// The user can always leave a page. A renderer that holds nothing else is replaced, so that even a page of
// the same site does not queue behind an endless loop.
void NavigationRequest::on_old_document_stuck() {
  RendererHost& renderer = frame_.document()->renderer();
  const auto is_there = [&](const DocumentHost* document) { return &document->renderer() == &renderer; };
  const auto own_documents = std::ranges::count_if(tab_.frames().documents(), is_there);
  if (is_user_initiated() && std::cmp_equal(renderer.document_count(), own_documents)) {
    tab_.narrate("ui", fmt::format("process {} does not answer, so it is given up", renderer.pid()));
    renderer.give_up_on();
  }
  choose_renderer();
}

void NavigationRequest::choose_renderer() {
  patience_.cancel();
  ping_.reset();
  enter_phase("choose a process and commit");
  const auto group = must_leave_group(frame_, policies_.opener_policy(), origin_)
                         ? collaborators_.frames.new_group()
                         : frame_.group();
  auto instance = group->site_instance_for({.principal = principal_,
                                            .is_subframe = is_subframe(),
                                            .browser_context = tab_.settings().browser_context},
                                           collaborators_.renderers);
  if (!instance) return give_up(load_error(instance.error()));

  document_ = make_document_(
      {.id = collaborators_.tokens.new_document_id(),
       .site_instance = std::move(*instance),
       .url = url(),
       .origin = origin_,
       .principal = principal_,
       .sandbox = sandbox_,
       .opener_policy = policies_.opener_policy(),
       .policies = policy_container(),
       .is_cross_origin_isolated = !is_error_page() && policies_.is_cross_origin_isolated(origin_),
       .is_secure_context = is_secure_context(),
       .referrer = referrer_,
       .http_status = http_status_,
       .start = start_,
       .srcdoc = params_.srcdoc,
       .history_state = params_.history_state,
       .request = params_.request});
  tab_.narrate("ui", describe_choice(*document_, frame_.document()));
  const DocumentToken token{.document = document_->id(),
                            .renderer = document_->renderer().id(),
                            .origin = origin_,
                            .top_level_site = document_->top_level_site(),
                            .navigation = has_response() ? id_ : NavigationId{},
                            .tab = tab_.id(),
                            .browser_context = tab_.settings().browser_context,
                            .has_cross_site_ancestor = has_cross_site_ancestor(*document_),
                            .embedder_policy = document_->policies().embedder};
  collaborators_.tokens.issue(token, lifetime_.guard([this] { commit(); }));
}

void NavigationRequest::commit() {
  tab_.narrate("network", "has registered the document's token, for origin " + origin_.serialize());
  tab_.narrate("ui", "commits, and the new document replaces the old");
  record_in_history(document_->id());

  const Tab& tab = tab_;
  Frame& frame = frame_;
  const Collaborators& collaborators = collaborators_;
  event::Committed committed{url(), http_status_, !is_user_initiated()};
  const msg::NavigationKind kind = start_.kind;
  const bool was_discarded = tab.was_discarded() && params_.entry;
  frame.commit_navigation(std::move(document_), std::move(content_));  // This object is gone now.
  restore_page_state(*frame.document(), kind, was_discarded);

  committed.error = frame.document()->load_error();
  report_commit(frame, committed);
  collaborators.tabs.commits().notify(tab.id());
}

// The frame keeps its document. A new tab has none: the user's gets a blank one, and a popup closes.
void NavigationRequest::download(const NavigationResponse& response) {
  const msg::SandboxFlags sandbox = sandbox_ | (params_.initiator ? params_.initiator->sandbox : 0);
  const bool is_asked_for = is_user_initiated() || params_.initiator->has_user_activation;
  if (response.status >= 400)
    return show_error_page(load_error(fail("the server answered {}", response.status)));
  Status allowed = check_may_download(sandbox);
  if (allowed) allowed = collaborators_.downloads.admit(tab_.id(), is_asked_for);
  if (!allowed) {
    const Error error =
        load_error(fail("{}, and {}", content_for(response, false).error().message, allowed.error().message));
    return frame_.document() != nullptr ? give_up(error) : show_error_page(error);
  }

  tab_.narrate("ui", "hands the response over as a download");
  has_become_download_ = true;
  collaborators_.downloads.save_response(tab_.id(), id_, response);
  const bool is_new_tab = !is_subframe() && (frame_.document() == nullptr || frame_.document()->is_initial());
  if (is_new_tab && tab_.was_opened_by_page()) return collaborators_.tabs.close(tab_);
  if (frame_.document() == nullptr) {
    params_ = {.initiator = params_.initiator};
    return show(msg::BlankContent{});
  }
  const Tab& tab = tab_;
  frame_.cancel_navigation();  // This object is gone now.
  tab.report(event::Changed{});
}

void NavigationRequest::show_error_page(const Error& error) {
  tab_.narrate("ui", "will show an error page: " + error.message);
  show(msg::ErrorPageContent{error.message});
}

// Ends the navigation with no new document.
void NavigationRequest::give_up(const Error& error) {
  const Tab& tab = tab_;
  tab.narrate("ui", "gives the navigation up: " + error.message);
  if (frame_.document() == nullptr) record_in_history({});  // So that it can be reloaded.

  if (is_user_initiated() || frame_.document() == nullptr) {
    frame_.cancel_navigation(error);
    tab.report(event::LoadFailed{error.message});
  } else {
    frame_.cancel_navigation();
    tab.report(event::Console{msg::ConsoleLevel::warn, error.message});
  }
  tab.report(event::Changed{});
}

// The old document is pinged before the commit in two cases. A page that started the navigation must be able
// to finish the script that did so. And a renderer that would get the new document must show that it is not
// stuck.
bool NavigationRequest::must_wait_for_old_document() const {
  const DocumentHost* old = frame_.document();
  if (old == nullptr || !old->renderer().is_usable() || old->renderer().is_hung()) return false;
  if (is_subframe() && old->is_initial()) return false;
  return !is_user_initiated() || old->renderer().lock()->admits(principal_);
}

// An about:, data: or blob: document that a page has asked for is that page's own content, so it stays with
// that page's principal, whatever origin it gets.
void NavigationRequest::decide_origin() {
  origin_ = is_error_page() ? Origin::make_opaque() : Origin::of(url());
  if (is_error_page()) return;
  if (url().scheme() == "file" && !params_.is_script && !collaborators_.allows_file_access)
    origin_.file = url().pathname();
  if (url().scheme() == "blob") origin_ = params_.request->initiator;
  principal_ = Principal::of(origin_);
  if (url().scheme() == "blob" && params_.initiator && params_.initiator->origin == origin_)
    principal_ = params_.initiator->principal;
  if (params_.initiator && !params_.entry && (url().scheme() == "about" || url().scheme() == "data")) {
    principal_ = params_.initiator->principal;
    if (url().scheme() == "about") origin_ = params_.initiator->origin;
  }
  if ((sandbox_ & msg::kOpaqueOrigin) != 0) origin_ = Origin::make_opaque();
}

msg::PolicyContainer NavigationRequest::policy_container() const {
  if (is_error_page()) return {};
  return url().scheme() == "blob" ? params_.request->blob_policies : policies_.container_for(url());
}

// https://w3c.github.io/webappsec-secure-contexts/#is-settings-object-contextually-secure
bool NavigationRequest::is_secure_context() const {
  if (is_subframe() && !frame_.parent()->document()->is_secure_context()) return false;
  if (url().scheme() == "about" || url().scheme() == "blob")
    return is_subframe() || (params_.initiator && is_potentially_trustworthy(params_.initiator->url));
  return url().scheme() == "file" || is_potentially_trustworthy(url());
}

Error NavigationRequest::load_error(const Error& cause) const {
  return fail("cannot load {}: {}", url().href(), cause.message);
}

void NavigationRequest::record_in_history(DocumentId document) {
  if (params_.entry) {
    tab_.history().arrive_at(params_.entry, url(), document);
    return tab_.history().set_request(params_.request);
  }
  tab_.record_in_history(
      frame_, {url(), origin_, principal_, params_.srcdoc, document, params_.history_state, params_.request},
      document, params_.history);
}

void NavigationRequest::enter_phase(std::string_view phase) {
  if (!trace::enabled()) return;
  if (!phase_.empty()) trace::record(trace::Phase::async_end, id_.value, kTraceCategory, phase_);
  phase_ = phase;
  if (!phase_.empty())
    trace::record(trace::Phase::async_begin, id_.value, kTraceCategory, phase_, url().href());
}

}  // namespace bulkhead
