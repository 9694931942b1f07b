#include "renderer-process/web/page/rendering/departed_sheets.h"

#include <vector>

namespace bulkhead::web {
namespace {

using SheetRef = style::Ref<const style::SharedSheet>;

// Long enough for the next page to arrive and to find its sheets in the HTTP cache.
constexpr Duration kTimeKept = std::chrono::seconds(3);

// Of text, besides that of the latest document's sheets. A page's frames depart along with it.
constexpr std::size_t kMostEarlierBytes = std::size_t{1} << 20;

// The latest departure's task owns them, so that they go when it has run.
struct DepartedSheets {
  std::vector<SheetRef> newest_first;
};

}  // namespace

void keep_departed_sheets(Agent& agent, std::span<const SheetRef> sheets) {
  if (sheets.empty()) return;
  static std::weak_ptr<DepartedSheets> latest;
  const auto kept = std::make_shared<DepartedSheets>();
  kept->newest_first.assign(sheets.begin(), sheets.end());
  if (const std::shared_ptr<DepartedSheets> earlier = latest.lock()) {
    std::size_t bytes = 0;
    for (const SheetRef& sheet : std::exchange(earlier->newest_first, {})) {
      if (std::ranges::find(sheets, sheet) != sheets.end()) continue;
      bytes += sheet->source().text.size();
      if (bytes <= kMostEarlierBytes) kept->newest_first.push_back(sheet);
    }
  }
  latest = kept;
  agent.after_delay("free departed style sheets", kTimeKept, [kept] { kept->newest_first.clear(); });
}

}  // namespace bulkhead::web
