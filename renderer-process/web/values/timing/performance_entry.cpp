#include "renderer-process/web/values/timing/performance_entry.h"

#include <algorithm>

#include "renderer-process/js/binder.h"

namespace bulkhead::web {
namespace {

void copy_attributes(js::Cell& cell, const js::Interface& interface, const js::Value& copy) {
  if (interface.parent != nullptr) copy_attributes(cell, *interface.parent, copy);
  for (const js::Member& member : interface.members) {
    if (member.kind != js::Member::Kind::attribute || member.setter) continue;
    const js::Value value = member.native.run({&cell, nullptr, 0});
    if (!value.is_undefined()) copy.define(js::to_js(member.name), value);
  }
}

}  // namespace

PerformanceEntries filter_entries(PerformanceEntries entries, const std::optional<std::string>& name,
                                  const std::optional<std::string>& type) {
  std::erase_if(entries, [&](const PerformanceEntry* entry) {
    return (name && entry->name != *name) || (type && entry->type != *type);
  });
  std::ranges::stable_sort(entries, {}, &PerformanceEntry::start);
  return entries;
}

void bind_entry_queries(js::Interface& interface, PerformanceEntries (*entries_of)(js::Cell&)) {
  js::Binder<js::Cell>(interface, kWithClock)
      .method("getEntries", [entries_of](js::Cell& self) { return filter_entries(entries_of(self), {}, {}); })
      .method("getEntriesByType",
              [entries_of](js::Cell& self, const std::string& type) {
                return filter_entries(entries_of(self), {}, type);
              })
      .method("getEntriesByName",
              [entries_of](js::Cell& self, const std::string& name, const std::optional<std::string>& type) {
                return filter_entries(entries_of(self), name, type);
              });
}

void bind_default_to_json(js::Interface& interface) {
  js::Binder<js::Cell>(interface, 0).method("toJSON", [](js::Cell& self) {
    js::Value copy = js::Value::object();
    copy_attributes(self, self.interface(), copy);
    return copy;
  });
}

}  // namespace bulkhead::web
