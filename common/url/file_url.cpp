#include "common/url/file_url.h"

#include <algorithm>

#include "common/url/percent_encoding.h"

namespace bulkhead {

Result<Url> file_url_from_path(const std::filesystem::path& path) {
  BULKHEAD_CHECK(path.is_absolute());
  return Url::parse("file://" + percent_encode(path.native(), EncodeSet::file_path));
}

Result<std::filesystem::path> path_from_file_url(const Url& url) {
  BULKHEAD_CHECK(url.scheme() == "file");
  if (!url.hostname().empty()) return fail("cannot open a file on another host, {}", url.hostname());
  const std::string encoded = url.pathname();
  const std::string path = percent_decode(encoded);
  if (path.find('\0') != std::string::npos ||
      std::ranges::count(path, '/') != std::ranges::count(encoded, '/')) {
    return fail("a file's name cannot have %00 or %2F in it");
  }
  return std::filesystem::path(path);
}

}  // namespace bulkhead
