// Chooses the renderer for a document. It is a pure function: it touches no process. Any thread.
#pragma once

#include <boost/describe/enum.hpp>

#include <cstddef>
#include <span>
#include <string_view>

#include "common/ids.h"
#include "common/url/site.h"

namespace bulkhead {

BOOST_DEFINE_ENUM_CLASS(ProcessModel, site_instance, site)

struct PlacementPolicy {
  ProcessModel model = ProcessModel::site_instance;
  std::size_t process_limit = 1;  // It is soft: it is passed when keeping it would make two sites share.
};

// A renderer that holds documents. Spares are not among them.
struct LiveProcess {
  RendererId id;
  Site lock;
  std::size_t documents = 0;
  bool is_hung = false;
};

struct PlacementRequest {
  Site site;
  RendererId group_process;  // Where this site already is in the frame's browsing context group, if anywhere.
};

enum class PlacementReason {
  same_site_instance,
  under_limit,
  shared_at_limit,
  over_limit,
  process_per_site,
  error_page,
};

struct Placement {
  RendererId process;  // None: a new one.
  PlacementReason reason;

  bool operator==(const Placement&) const = default;
};

Placement choose_process(const PlacementRequest& request, std::span<const LiveProcess> processes,
                         const PlacementPolicy& policy);

std::string_view describe(PlacementReason reason);

}  // namespace bulkhead
