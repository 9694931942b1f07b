#include "browser-process/devtools/sessions/targets.h"

#include "browser-process/devtools/protocol/protocol_error.h"
#include "browser-process/devtools/sessions/inspected_page.h"
#include "common/enum_names.h"
#include "common/numbers.h"

namespace bulkhead::devtools {

std::optional<Target> Target::parse(std::string_view id) {
  if (id == "browser") return Target();
  const std::size_t dash = id.find('-');
  const std::string_view type = id.substr(0, dash);
  if (dash == std::string_view::npos || (type != "tab" && type != "page")) return std::nullopt;
  const std::optional<std::uint64_t> tab = parse_number<std::uint64_t>(id.substr(dash + 1));
  if (!tab) return std::nullopt;
  return Target{type == "tab" ? TargetType::tab : TargetType::page, TabId{*tab}};
}

std::string Target::id() const {
  return type == TargetType::browser ? "browser" : fmt::format("{}-{}", enum_name(type), tab.value);
}

Targets::Targets(Services& services) : services_(services), tasks_(services.ui.io()) {
  for (const auto& [id, tab] : services.commands.tabs().all()) {
    listed_[id] = listing_of(tab);
  }
  tab_events_ = services.commands.on_event([this](const TabEvent& event) { on_tab_event(event); });
  frame_events_ =
      services.commands.on_frame_event([this](const FrameEvent& event) { on_frame_event(event); });
  services.commands.observe_requests([this](const RequestEvent& event) {
    if (const auto page = inspected(event.tab)) page->on_request_event(event);
  });
}

Targets::~Targets() {
  services_.commands.observe_requests(nullptr);
}

std::vector<Target> Targets::all() const {
  std::vector<Target> targets{Target()};
  for (const auto& [id, listing] : listed_) {
    targets.insert(targets.end(), {{TargetType::tab, id}, {TargetType::page, id}});
  }
  return targets;
}

Target Targets::find(std::string_view id) const {
  const std::optional<Target> target = Target::parse(id);
  if (!target || (target->type != TargetType::browser && !listed_.contains(target->tab)))
    throw ProtocolError{"No target with given id found", ErrorCode::invalid_params};
  return *target;
}

JsonObject Targets::info_of(const Target& target) const {
  const auto found = listed_.find(target.tab);
  const Listing listing = found != listed_.end() ? found->second : Listing();
  JsonObject info;
  info.add("targetId", target.id())
      .add("type", enum_name(target.type))
      .add("title", listing.title)
      .add("url", listing.url)
      .add("attached", target.type == TargetType::browser || attachments_.contains(target))
      .add("canAccessOpener", static_cast<bool>(listing.opener));
  if (target.tab) info.add("browserContextId", BrowserContexts::name_of(listing.context));
  if (listing.opener) info.add("openerId", Target{target.type, listing.opener}.id());
  return info;
}

Subscription Targets::attach(const Target& target) {
  ++attachments_[target];
  refresh_soon(target.tab);
  return {this, [target](Targets* self) {
            if (--self->attachments_[target] == 0) self->attachments_.erase(target);
            self->refresh_soon(target.tab);
          }};
}

std::shared_ptr<InspectedPage> Targets::inspect(TabId tab) {
  std::shared_ptr<InspectedPage> page = pages_[tab].lock();
  if (!page) pages_[tab] = page = std::make_shared<InspectedPage>(services_.commands, tab);
  return page;
}

std::shared_ptr<InspectedPage> Targets::inspected(TabId tab) const {
  const auto found = pages_.find(tab);
  return found != pages_.end() ? found->second.lock() : nullptr;
}

void Targets::on_tab_event(const TabEvent& event) {
  if (!event.tab) return;
  if (const auto page = inspected(event.tab)) page->on_tab_event(event.what);
  if (std::holds_alternative<event::Console>(event.what) ||
      std::holds_alternative<event::Narration>(event.what))
    return;
  opening_popups_.erase(event.tab);
  refresh_soon(event.tab);
}

void Targets::on_frame_event(const FrameEvent& event) {
  const TabId tab = event.frame.tab().id();
  if (const auto page = inspected(tab)) page->on_frame_event(event);
  if (event.frame.parent() != nullptr || event.kind == FrameEvent::Kind::inspector_report) return;
  if (event.kind != FrameEvent::Kind::created) {
    opening_popups_.erase(tab);
    return refresh_soon(tab);
  }
  // Whether a popup stays blank is known only when the task that opened it has ended.
  opening_popups_[tab] = services_.commands.execute(command::Ask{tab, msg::Ping{}},
                                                    {[this, tab](const Reply&) { refresh_soon(tab); }});
}

void Targets::refresh_soon(TabId id) {
  tasks_.post([this, id] { refresh(id); });
}

void Targets::refresh(TabId id) {
  opening_popups_.erase(id);
  const Tab* tab = services_.commands.tabs().find(id);
  if (tab == nullptr) {
    pages_.erase(id);
    if (listed_.erase(id) > 0) announce(id, TargetChange::destroyed);
    return;
  }
  const Listing now = listing_of(*tab);
  const auto [entry, is_new] = listed_.try_emplace(id, now);
  if (is_new) return announce(id, TargetChange::created);
  const Listing before = std::exchange(entry->second, now);
  if (now != before)
    announce(id, now.has_crashed && !before.has_crashed ? TargetChange::crashed : TargetChange::changed);
}

// As in Chromium, the URL is empty until the first page has come. Clients wait for that.
Targets::Listing Targets::listing_of(const Tab& tab) const {
  const Frame& frame = tab.main_frame();
  const DocumentHost* document = frame.document();
  const bool is_on_its_way = frame.navigation() != nullptr && (document == nullptr || document->is_initial());
  const Url url = document != nullptr ? document->url() : tab.url();
  return {.url = is_on_its_way ? "" : url.href(),
          .title = document != nullptr ? document->title() : "",
          .opener = frame.opener() != nullptr ? frame.opener()->tab().id() : TabId{},
          .context = tab.settings().browser_context,
          .has_crashed = tab.state() == TabState::crashed,
          .is_attached = attachments_.contains({TargetType::page, tab.id()})};
}

// A page comes after its tab, and goes before it.
void Targets::announce(TabId tab, TargetChange change) const {
  const bool is_going = change == TargetChange::destroyed;
  changes_.notify({is_going ? TargetType::page : TargetType::tab, tab}, change);
  changes_.notify({is_going ? TargetType::tab : TargetType::page, tab}, change);
}

}  // namespace bulkhead::devtools
