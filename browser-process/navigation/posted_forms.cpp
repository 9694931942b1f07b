#include "browser-process/navigation/posted_forms.h"

namespace bulkhead {

std::shared_ptr<OriginalRequest> PostedForms::record(const Origin& initiator,
                                                     std::optional<msg::PostedForm> form) {
  const bool was_posted = form.has_value();
  auto request = std::make_shared<OriginalRequest>(OriginalRequest{initiator, was_posted, std::move(form)});
  if (!was_posted) return request;

  kept_.push_front(request);
  std::size_t bytes = 0;
  for (std::weak_ptr<OriginalRequest>& each : kept_) {
    const std::shared_ptr<OriginalRequest> kept = each.lock();
    if (!kept) continue;
    bytes += kept->form->content_type.size() + kept->form->body.size();
    if (bytes <= kMostBytes) continue;
    kept->form.reset();
    each.reset();
  }
  std::erase_if(kept_, [](const auto& each) { return each.expired(); });
  return request;
}

}  // namespace bulkhead
