#include "renderer-process/web/leaves/observers/record.h"

#include <map>

#include "common/text.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

struct Record final : js::Cell {
  explicit Record(const js::Interface& record_kind) : kind(record_kind) {}

  const js::Interface& interface() const override { return kind; }

  void trace(js::Tracer& tracer) const override {
    for (const auto& [name, value] : fields) {
      tracer(value);
    }
  }

  const js::Interface& kind;
  std::map<std::string_view, js::Traced> fields;
};

}  // namespace

js::Value make_record(const js::Interface& kind,
                      std::initializer_list<std::pair<std::string_view, js::Value>> fields) {
  const js::Root<Record> record = js::make<Record>(kind);
  record->fields.insert(fields.begin(), fields.end());
  return record.value();
}

void bind_record(js::Interface& kind, std::string_view fields) {
  js::Binder<Record> binder(kind, kWindow);
  for (const std::string_view name : split(fields)) {
    binder.getter(name, [name](Record& record) { return record.fields[name].get(); });
  }
}

}  // namespace bulkhead::web
