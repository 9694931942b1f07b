// Documents that may script each other, and the process that they therefore share. Both classes belong to the
// ui thread.
#pragma once

#include <map>
#include <memory>

#include "browser-process/process/renderer_pool.h"

namespace bulkhead {

// The documents of one site within one browsing context group. They share it, and it keeps their renderer.
class SiteInstance {
 public:
  explicit SiteInstance(PlacedRenderer placed) : placed_(std::move(placed)) {}

  RendererHost& renderer() const { return *placed_.renderer; }
  PlacementReason reason() const { return placed_.reason; }

 private:
  PlacedRenderer placed_;
};

// Frames that can hold references to each other:
// https://html.spec.whatwg.org/multipage/document-sequences.html#browsing-context-group.
class BrowsingContextGroup {
 public:
  // The group's instance of the site, or a new one if it has none whose renderer can take a document.
  Result<std::shared_ptr<SiteInstance>> site_instance_for(const Site& site, RendererPool& renderers);

 private:
  std::map<Site, std::weak_ptr<SiteInstance>> instances_;
};

}  // namespace bulkhead
