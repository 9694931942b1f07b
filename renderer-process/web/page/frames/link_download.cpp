#include "renderer-process/web/page/frames/link_download.h"

#include "common/text.h"
#include "renderer-process/web/values/data/blob_urls.h"

namespace bulkhead::web {
namespace {

constexpr std::size_t kBlobPartBytes = std::size_t{8} << 20;

void send_blob(Window& window, const Url& url, const std::string& file_name) {
  const Environment& page = window.environment();
  const std::shared_ptr<const BlobData> blob = resolve_blob_url(url);
  if (!blob || !url.pathname().starts_with(page.origin.serialize() + "/"))
    return window.print(msg::ConsoleLevel::warn,
                        fmt::format("cannot download {}: there is no such blob", url.href()));
  const std::string type = shorten(blob->type, msg::kLongestName);
  std::size_t offset = 0;
  do {
    page.send(msg::DownloadLink{
        page.document, url, file_name,
        msg::BlobPart{type, blob->bytes.size(), offset, blob->bytes.substr(offset, kBlobPartBytes)}});
    offset += kBlobPartBytes;
  } while (offset < blob->bytes.size());
}

}  // namespace

bool download_link(Window& window, const dom::Element& link, const Url& url) {
  if (!link.has_attribute("download"_name) || !window.is_active()) return false;
  const Environment& page = window.environment();
  const std::string file_name = shorten(link.attribute_or_empty("download"_name), msg::kLongestName);
  if (url.scheme() == "blob") {
    send_blob(window, url, file_name);
  } else if (url.scheme() == "data" || Origin::of(url) == page.origin) {
    page.send(msg::DownloadLink{page.document, url, file_name});
  } else {
    return false;
  }
  return true;
}

}  // namespace bulkhead::web
