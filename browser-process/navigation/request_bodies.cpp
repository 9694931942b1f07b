#include "browser-process/navigation/request_bodies.h"

namespace bulkhead {
namespace {

std::size_t bytes_in(const OriginalRequest& request) {
  return (request.form ? request.form->content_type.size() + request.form->body.size() : 0) +
         (request.blob ? request.blob->type.size() + request.blob->bytes.size() : 0);
}

}  // namespace

std::shared_ptr<OriginalRequest> RequestBodies::keep(OriginalRequest original) {
  auto request = std::make_shared<OriginalRequest>(std::move(original));
  if (bytes_in(*request) == 0) return request;

  kept_.push_front(request);
  std::size_t bytes = 0;
  for (std::weak_ptr<OriginalRequest>& each : kept_) {
    const std::shared_ptr<OriginalRequest> kept = each.lock();
    if (!kept) continue;
    bytes += bytes_in(*kept);
    if (bytes <= kMostBytes) continue;
    kept->form.reset();
    kept->blob.reset();
    each.reset();
  }
  std::erase_if(kept_, [](const auto& each) { return each.expired(); });
  return request;
}

}  // namespace bulkhead
