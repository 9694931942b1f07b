#include "tools/site-server/client/bundled_pages.h"

#include <boost/describe/class.hpp>
#include <boost/json/value_to.hpp>

#include "common/file.h"
#include "common/json/json_reader.h"

namespace bulkhead {

BOOST_DESCRIBE_STRUCT(BundledPage, (), (name, host, path, description))

Result<BundledPages> BundledPages::read(const std::filesystem::path& root) {
  const std::filesystem::path list = root / "scenes.json";
  const Result<std::string> text = read_file(list);
  if (!text) return text.error();
  const Result<boost::json::object> lists = parse_json_object(*text);
  if (!lists) return fail("{} must be JSON: {}", list.string(), lists.error().message);
  try {
    return BundledPages{.root = root,
                        .sites = boost::json::value_to<std::vector<BundledPage>>(lists->at("sites")),
                        .scenes = boost::json::value_to<std::vector<BundledPage>>(lists->at("scenes"))};
  } catch (const std::exception&) {
    return fail("{} must be JSON whose sites and scenes each have a name, host, path and description",
                list.string());
  }
}

}  // namespace bulkhead
