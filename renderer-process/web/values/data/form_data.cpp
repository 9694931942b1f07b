#include "renderer-process/web/values/data/form_data.h"

#include <algorithm>

#include "common/wtf8.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/scope/exposure.h"
#include "renderer-process/web/values/data/bindings.h"
#include "renderer-process/web/values/data/pair_iterator.h"

namespace bulkhead::web {
namespace {

js::Value value_of_entry(const FormEntry& entry) {
  return entry.file != nullptr ? js::Value::of(entry.file) : js::Value::string(entry.text);
}

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#create-an-entry
auto file_writer(void (FormData::*write)(FormEntry)) {
  return
      [write](FormData& form, js::UsvString name, Blob& blob, const std::optional<js::UsvString>& file_name) {
        js::Root<File> file = js::as<File>(&blob);
        if (!file || file_name) {
          file = js::make<File>(blob.data(), file_name.value_or(js::UsvString{"blob"}),
                                file ? std::optional(file->last_modified()) : std::nullopt);
        }
        (form.*write)({.name = std::move(name), .file = file.get()});
      };
}

auto text_writer(void (FormData::*write)(FormEntry)) {
  return [write](FormData& form, js::UsvString name, js::UsvString text) {
    (form.*write)({std::move(name), std::move(text)});
  };
}

std::vector<js::Value> values_named(FormData& form, const js::UsvString& name) {
  std::vector<js::Value> values;
  for (const FormEntry& entry : form.entries()) {
    if (entry.name == name) values.push_back(value_of_entry(entry));
  }
  return values;
}

std::optional<ValuePair> form_entry_at(js::Cell& list, std::size_t index) {
  const std::vector<FormEntry>& entries = static_cast<FormData&>(list).entries();
  if (index >= entries.size()) return std::nullopt;
  return ValuePair{js::to_js(entries[index].name), value_of_entry(entries[index])};
}

}  // namespace

void FormData::trace(js::Tracer& tracer) const {
  for (const FormEntry& entry : entries_) {
    tracer(entry.file);
  }
}

void FormData::append(FormEntry entry) {
  entry.name = to_well_formed(std::move(entry.name));
  entry.text = to_well_formed(std::move(entry.text));
  report_allocation(sizeof(entry) + entry.text.size());
  entries_.push_back(std::move(entry));
}

void FormData::set(FormEntry entry) {
  const auto place = std::ranges::find(entries_, entry.name, &FormEntry::name) - entries_.begin();
  remove(entry.name);
  entries_.insert(entries_.begin() + place, std::move(entry));
}

void FormData::remove(const std::string& name) {
  std::erase_if(entries_, [&](const FormEntry& entry) { return entry.name == name; });
}

// Its constructor can read a <form>, and so is bound with the forms.
void bind_form_data() {
  js::Binder<FormData>(kWeb)
      .method("append", text_writer(&FormData::append), file_writer(&FormData::append))
      .method("set", text_writer(&FormData::set), file_writer(&FormData::set))
      .method("delete", [](FormData& form, const js::UsvString& name) { form.remove(name); })
      .method("getAll", values_named)
      .method("get",
              [](FormData& form, const js::UsvString& name) {
                const std::vector<js::Value> values = values_named(form, name);
                return values.empty() ? js::Value::null() : values.front();
              })
      .method("has",
              [](FormData& form, const js::UsvString& name) { return !values_named(form, name).empty(); });
  bind_pair_iteration(FormData::own_interface, form_entry_at);
}

}  // namespace bulkhead::web
