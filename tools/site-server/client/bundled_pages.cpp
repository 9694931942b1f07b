#include "tools/site-server/client/bundled_pages.h"

#include <boost/describe/class.hpp>
#include <boost/json/parse.hpp>
#include <boost/json/value_to.hpp>

#include "common/file.h"

namespace bulkhead {

BOOST_DESCRIBE_STRUCT(BundledPage, (), (name, host, path, description))

Result<BundledPages> BundledPages::read(const std::filesystem::path& root) {
  const std::filesystem::path list = root / "scenes.json";
  const Result<std::string> text = read_file(list);
  if (!text) return text.error();
  try {
    const boost::json::value lists = boost::json::parse(*text);
    return BundledPages{.root = root,
                        .sites = boost::json::value_to<std::vector<BundledPage>>(lists.at("sites")),
                        .scenes = boost::json::value_to<std::vector<BundledPage>>(lists.at("scenes"))};
  } catch (const std::exception&) {
    return fail("{} must be JSON whose sites and scenes each have a name, host, path and description",
                list.string());
  }
}

}  // namespace bulkhead
