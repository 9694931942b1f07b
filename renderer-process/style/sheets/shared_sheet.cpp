#include "renderer-process/style/sheets/shared_sheet.h"

#include <algorithm>
#include <unordered_map>

#include "renderer-process/style/sheets/sheet_parser.h"

namespace bulkhead::style {
namespace {

// By the hash of their text. The table is never destroyed, since a sheet may outlive the static objects.
auto& live_shared_sheets() {
  static auto* sheets = new std::unordered_multimap<std::size_t, const SharedSheet*>;
  return *sheets;
}

}  // namespace

Ref<const SharedSheet> SharedSheet::get(std::string css, SheetContext context) {
  const std::size_t hash = std::hash<std::string>()(css);
  for (auto [at, end] = live_shared_sheets().equal_range(hash); at != end; ++at) {
    const SheetSource& source = at->second->source();
    if (source.context == context && source.text == css) return at->second;
  }
  css.shrink_to_fit();
  Ref<const SharedSheet> sheet(
      new SharedSheet(make_ref<SheetSource>(std::move(css), std::move(context)), hash));
  live_shared_sheets().emplace(hash, sheet.get());
  return sheet;
}

SharedSheet::~SharedSheet() {
  const auto [first, end] = live_shared_sheets().equal_range(hash_);
  live_shared_sheets().erase(
      std::find_if(first, end, [&](const auto& entry) { return entry.second == this; }));
}

const Rules& SharedSheet::rules() const {
  if (!rules_) rules_ = parse_rules(source_);
  return *rules_;
}

}  // namespace bulkhead::style
