// The part of InspectedPage that follows the page's requests.

#include "browser-process/devtools/sessions/inspected_page.h"

namespace bulkhead::devtools {
namespace {

// https://chromedevtools.github.io/devtools-protocol/tot/Network/#type-ResourceType
std::string_view resource_type_of(msg::Destination destination) {
  switch (destination) {
    case msg::Destination::script:
    case msg::Destination::worker:
      return "Script";
    case msg::Destination::data:
      return "Fetch";
    case msg::Destination::xhr_data:
      return "XHR";
    case msg::Destination::style:
      return "Stylesheet";
    case msg::Destination::image:
      return "Image";
    case msg::Destination::font:
      return "Font";
    case msg::Destination::report:
      return "CSPViolationReport";
  }
  return "Other";
}

}  // namespace

Status InspectedPage::send_overrides() {
  RequestOverrides overrides;
  for (const PageListener* listener : listeners_) {
    listener->add_overrides(overrides);
  }
  Status valid = check_overrides(overrides);
  if (valid) commands_.begin(command::OverrideRequests{tab_, std::move(overrides)});
  return valid;
}

// Nothing if its frame has moved on since.
std::optional<InspectedRequest> InspectedPage::identify(const RequestEvent& event,
                                                        msg::Destination destination) {
  for (const auto& [key, each] : frames_) {
    const PendingNavigation* navigation = each.frame.navigation();
    const DocumentHost* document = each.frame.document();
    // Clients know a navigation's request by its having its loader's id.
    if (navigation != nullptr && navigation->id() == event.navigation)
      return {{loader_id_of(event.navigation), loader_id_of(event.navigation), each.id, "Document"}};
    if (!event.navigation && document != nullptr && document->id() == event.document)
      return {{fmt::format("request-{}", event.id), each.loader_id, each.id, resource_type_of(destination)}};
  }
  return std::nullopt;
}

void InspectedPage::on_request_event(const RequestEvent& event) {
  const auto* started = std::get_if<RequestEvent::Started>(&event.what);
  if (started != nullptr) {
    if (std::optional<InspectedRequest> request = identify(event, started->destination))
      requests_.emplace(event.id, std::move(*request));
  }
  const auto found = requests_.find(event.id);
  if (found == requests_.end()) return;

  const bool has_ended = std::holds_alternative<RequestEvent::Finished>(event.what) ||
                         std::holds_alternative<RequestEvent::Failed>(event.what);
  if (InspectedFrame* frame = find(found->second.frame_id)) {
    if (started != nullptr) ++frame->open_requests;
    if (has_ended) --frame->open_requests;
  }
  tell(&PageListener::on_request, found->second, event.what);
  if (has_ended) requests_.erase(found);
}

}  // namespace bulkhead::devtools
