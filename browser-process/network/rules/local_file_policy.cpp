#include "browser-process/network/rules/local_file_policy.h"

#include "common/mime_type.h"
#include "common/url/file_url.h"

namespace bulkhead {
namespace {

constexpr std::string_view kWaysOut =
    "serve the folder with `run --root=DIR`, or pass --allow-file-access-from-files";

bool can_be_embedded_as(msg::Destination destination, std::string_view type) {
  using enum msg::Destination;
  if (destination == script || destination == worker) return type == "text/javascript";
  if (destination == style) return type == "text/css";
  if (destination == image) return type.starts_with("image/");
  return destination == font && type.starts_with("font/");
}

}  // namespace

Status check_local_file_request(const FetchState& fetch) {
  const Url& url = fetch.url();
  if (url.scheme() != "file" || fetch.requester.is_navigation()) return {};
  const Origin& requester = *fetch.requester.origin;
  const msg::RequestMode mode = fetch.request.mode;
  const msg::Destination destination = fetch.request.destination;
  if (requester.scheme != "file") return fail("only a page that is a local file may load file: URLs");
  if (fetch.environment.options.allows_file_access) return {};

  // Fonts are always fetched with CORS, which Chromium waives for files.
  const bool needs_cors = mode == msg::RequestMode::cors && destination != msg::Destination::font;
  if (needs_cors || msg::is_data(destination))
    return fail("modules, fetch() and other CORS requests cannot load file: URLs; {}", kWaysOut);
  if (mode == msg::RequestMode::same_origin && requester != Origin::of(url))
    return fail("each local file is an origin of its own; {}", kWaysOut);

  const Result<std::filesystem::path> path = path_from_file_url(url);
  if (!path) return path.error();
  if (can_be_embedded_as(destination, mime_type_for_path(path->native()))) return {};
  return fail(
      "a local page may embed only files that are named as scripts, style sheets, images or fonts; {}",
      kWaysOut);
}

}  // namespace bulkhead
