#include "renderer-process/web/leaves/svg/page_environment.h"

#include "common/text.h"
#include "renderer-process/web/page/rendering/images.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {

void PageEnvironment::trace(js::Tracer& tracer) const {
  Supplement::trace(tracer);
  for (const auto& [url, file] : files_) {
    if (file) tracer(&file->document());
  }
}

layout::ImageState PageEnvironment::image_of(const dom::Element& element) {
  return Images::state_of(element);
}

std::shared_ptr<const display::Image> PageEnvironment::image_at(const std::string& url) {
  const js::RealmScope realm(scope());
  return View::of(scope()).images().image_at(url);
}

std::shared_ptr<const display::Image> PageEnvironment::content_image(dom::Element& /*element*/,
                                                                     const std::string& url) {
  return image_at(url);
}

style::StyleEngine& PageEnvironment::styles_of(const dom::Document& document) {
  if (&document != &scope().document()) return files_.at(document.url().href())->styles();
  return *View::of(scope()).styles_if_any();
}

// https://svgwg.org/svg2-draft/linking.html#processingURL. As in Chromium, a data: URL is not followed.
dom::Document* PageEnvironment::document_at(const Url& url) {
  const auto [entry, is_new] = files_.try_emplace(url.href());
  if (is_new && url.scheme() != "data" && !scope().is_shut_down()) {
    const js::RealmScope realm(scope());
    scope().fetcher().fetch(
        ResourceRequest::plain(url, msg::Destination::image, msg::RequestMode::same_origin), {},
        [this, url](const Response& response) { file_arrived(url, response); });
  }
  return entry->second ? &entry->second->document() : nullptr;
}

void PageEnvironment::file_arrived(const Url& url, const Response& response) {
  const js::RealmScope realm(scope());
  const std::optional<Error> failure = response.failure();
  const Result<js::Root<dom::Document>> document =
      failure ? *failure : svg::SvgFile::parse(response.body, url);
  if (!document)
    return warn(
        fmt::format("cannot use {}: {}", shorten(url.href(), kLongestShownUrl), document.error().message));
  files_[url.href()] = std::make_unique<svg::SvgFile>(**document, svg::kDefaultSize);
  ++dom::tree_version;  // The scenes that were built without it are stale.
  View::of(scope()).invalidate_paint();
}

void PageEnvironment::warn(std::string_view message) {
  if (warnings_.emplace(message).second) scope().print(msg::ConsoleLevel::warn, message);
}

}  // namespace bulkhead::web
