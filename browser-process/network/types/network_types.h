// The values that pass between the ui thread and the network thread.
#pragma once

#include <boost/describe/enum.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "browser-process/network/types/host_resolver_rules.h"
#include "browser-process/storage/document_token.h"
#include "common/clock.h"
#include "common/ids.h"
#include "common/url/origin.h"
#include "common/url/site.h"
#include "common/url/url.h"
#include "ipc/messages/network.h"

namespace bulkhead {

// How sockets are waited for; docs/network.md compares them.
BOOST_DEFINE_ENUM_CLASS(NetworkModelKind, event_loop, thread_pool, thread_per_request, blocking_select)

// Which request goes first when requests have to wait. A page cannot go on without its scripts and style
// sheets, but it can without its images.
enum class RequestPriority { normal, low };

struct NetworkOptions {
  NetworkModelKind model = NetworkModelKind::event_loop;
  bool pipelines = false;
  HostResolverRules host_resolver_rules;
  std::size_t max_connections_per_host = 6;  // Chromium's limits. Each is at least 1.
  std::size_t max_connections = 256;
  std::string extra_ca_file;        // PEM certificates to trust beside the system's roots.
  bool allows_file_access = false;  // Local pages are one origin, and may read any file.

  std::uint64_t largest_body = std::uint64_t{256} << 20;  // After decompression. It stops an endless body.
  std::size_t cache_bytes = std::size_t{64} << 20;

  Duration connect_timeout = std::chrono::seconds(30);  // For TCP, and again for the TLS handshake.
  Duration silence_timeout = std::chrono::minutes(5);   // Long enough for a long poll.
  Duration idle_timeout = std::chrono::seconds(60);     // How long an unused connection is kept.
  Duration pipeline_timeout = std::chrono::seconds(2);  // Then a pipelined request is sent again, alone.
};

struct PostedForm {
  std::string content_type;
  std::string body;
};

struct NavigationBlob {
  std::string type;
  std::string bytes;
};

// Who is behind a navigation, which decides its SameSite cookies and its part of the cache.
struct NavigationSource {
  std::optional<Origin> initiator;     // None if it is the user.
  std::optional<Site> top_level_site;  // Only for a subframe.
  bool has_cross_site_frames = false;  // Whether its parent has an ancestor of another site.
  TabId tab;
  BrowserContextId browser_context;
  Url referrer;
  std::optional<msg::ReferrerPolicy> referrer_policy;
  std::optional<PostedForm> form;      // It makes the request a POST.
  std::optional<NavigationBlob> blob;  // What a blob: URL stands for.
  bool has_user_activation = false;
  bool is_reload = false;
  bool upgrades_insecure_requests = false;
  std::vector<msg::RedirectRule> redirect_rules;
  // Only for a subframe.
  std::optional<Origin> parent_origin;
  msg::EmbedderPolicy parent_embedder_policy = msg::EmbedderPolicy::unsafe_none;
};

// What a DevTools client may change about all of a tab's requests.
struct RequestOverrides {
  std::vector<std::pair<std::string, std::string>> headers;  // Each replaces any other of its name.
  bool bypasses_cache = false;
};

struct NavigationResponse {
  Url url;                   // After redirects.
  std::uint16_t status = 0;  // 200 for file: and data: URLs.
  std::string content_type;  // A MIME type: the header's, or what the body looks like if it gives none.
  bool was_posted = false;   // No redirect has turned its POST into a GET.
  std::string content_disposition;
  std::vector<msg::Header> headers;
  std::string referrer;                    // The Referer header of the last request, if it had one.
  std::vector<std::string> frame_options;  // The items of X-Frame-Options, in lower case.
  std::vector<std::string> opener_policy;  // Those of Cross-Origin-Opener-Policy.
};

struct RendererTraffic {
  std::uint64_t network_bytes = 0;  // Received from servers, before decompression.
  std::uint64_t ipc_messages = 0;   // Both ways, on its channels to the network thread.
};

using TrafficByRenderer = std::map<RendererId, RendererTraffic>;

}  // namespace bulkhead
