// Chooses the renderer for a document. It is a pure function: it touches no process. Any thread.
#pragma once

#include <boost/describe/enum.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "browser-process/storage/document_token.h"
#include "common/ids.h"
#include "common/url/site.h"

namespace bulkhead {

BOOST_DEFINE_ENUM_CLASS(ProcessModel, site_instance, site, origin, tab, shared)
BOOST_DEFINE_ENUM_CLASS(OverLimit, share, discard)

struct PlacementPolicy {
  ProcessModel model = ProcessModel::site_instance;
  std::size_t process_limit = 1;  // A soft limit: it is exceeded rather than let two sites share.
  OverLimit over_limit = OverLimit::share;
  std::optional<std::size_t> processes_per_site;
};

// Whose content a document is. A sandboxed document has an opaque origin, but keeps its URL's principal.
struct Principal {
  static Principal of(const Origin& origin) { return {Site::of(origin), origin}; }
  static Principal for_error_pages() { return {Site::for_error_pages(), {}}; }

  Site site;
  Origin origin;
};

// Which documents a renderer may hold. The process model and the renderer's first document decide that.
struct ProcessLock {
  enum class Scope { origin, site, any };

  static ProcessLock under(ProcessModel model, const Principal& principal);
  bool admits(const Principal& principal) const;
  std::string serialize() const;

  Principal first;  // Of the document that the renderer was started for.
  Scope scope;
  BrowserContextId browser_context;  // Two browser contexts never share a process, under any model.
};

// A renderer that holds documents. Spares are not among them.
struct LiveProcess {
  RendererId id;
  ProcessLock lock;
  std::size_t documents = 0;
  bool is_hung = false;
};

struct PlacementRequest {
  Principal principal;
  std::vector<RendererId> group_processes;  // The renderers that the frame's browsing context group has.
  bool is_subframe = false;
  BrowserContextId browser_context;
  // Renderers that are locked to other sites need not be listed, but they count towards the limit.
  std::size_t unlisted_processes = 0;
  bool is_memory_short = false;
};

enum class PlacementReason {
  same_site_instance,
  same_group,
  subframe_reuse,
  under_limit,
  shared_at_limit,
  shared_at_site_cap,
  shared_for_memory,
  mixed_at_limit,
  discards_at_limit,
  over_limit,
  process_per_site,
  one_for_all,
  error_page,
};

struct Placement {
  RendererId process;  // Zero if a new process is to be used.
  PlacementReason reason;

  bool operator==(const Placement&) const = default;
};

Placement choose_process(const PlacementRequest& request, std::span<const LiveProcess> processes,
                         const PlacementPolicy& policy);

std::string_view describe(PlacementReason reason);

}  // namespace bulkhead
