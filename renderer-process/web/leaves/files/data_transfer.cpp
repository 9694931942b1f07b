// A list of strings and files, which is how a script fills a file input or fakes a paste or a drop:
// https://html.spec.whatwg.org/multipage/dnd.html#the-datatransfer-interface. Only scripts make one here, so
// it can always be read and written.

#include <algorithm>

#include "common/text.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/web/leaves/files/bindings.h"
#include "renderer-process/web/scope/global_scope.h"
#include "renderer-process/web/values/data/file_list.h"

namespace bulkhead::web {
namespace {

class DataTransferItem final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("DataTransferItem", nullptr)

  DataTransferItem(std::string item_type, std::string item_text, File* item_file)
      : type(std::move(item_type)), text(std::move(item_text)), file(item_file) {}

  void trace(js::Tracer& tracer) const override { tracer(file); }

  void get_as_string(const js::Nullable<js::Callback>& given) const {
    if (!given || file != nullptr) return;
    GlobalScope& scope = GlobalScope::current();
    scope.queue_task(loop::TaskSource::user_interaction, "getAsString",
                     [&scope, callback = *given, copy = text] {
                       scope.run_callback("callback", [&] { callback.call({}, {js::to_js(copy)}); });
                     });
  }

  const std::string type;
  const std::string text;
  File* const file;  // Null for a string.
};

class DataTransferItemList final : public js::Cell, public js::ExoticBehaviour {
 public:
  BULKHEAD_INTERFACE("DataTransferItemList", nullptr)

  void trace(js::Tracer& tracer) const override {
    std::ranges::for_each(items_, tracer);
    tracer(files_);
  }

  js::ExoticBehaviour* exotic_behaviour() override { return this; }
  std::size_t length() override { return items_.size(); }
  js::Value indexed_item(std::size_t index) override {
    return index < items_.size() ? js::Value::of(items_[index]) : js::Value();
  }

  FileList* files() { return &js::lazily(files_); }

  const DataTransferItem* string_of_type(std::string_view type) const {
    const auto found = std::ranges::find_if(
        items_, [&](const DataTransferItem* item) { return item->file == nullptr && item->type == type; });
    return found == items_.end() ? nullptr : *found;
  }

  std::vector<std::string> types() {
    std::vector<std::string> found;
    for (const DataTransferItem* item : items_) {
      if (item->file == nullptr) found.push_back(item->type);
    }
    if (!files()->files.empty()) found.emplace_back("Files");
    return found;
  }

  DataTransferItem* add_string(const std::string& text, const std::string& type) {
    if (string_of_type(to_ascii_lower(type)) != nullptr)
      throw js::dom_exception("NotSupportedError", "there is already a string of this type");
    return items_.emplace_back(js::make<DataTransferItem>(to_ascii_lower(type), text, nullptr).get());
  }

  DataTransferItem* add_file(File& file) {
    files()->files.push_back(&file);
    return items_.emplace_back(js::make<DataTransferItem>(file.data()->type, "", &file).get());
  }

  void remove_if(const std::function<bool(const DataTransferItem*)>& should_go) {
    std::erase_if(items_, should_go);
    files()->files.clear();
    for (const DataTransferItem* item : items_) {
      if (item->file != nullptr) files_->files.push_back(item->file);
    }
  }

  void remove(unsigned index) {
    if (index < items_.size())
      remove_if([gone = items_[index]](const DataTransferItem* item) { return item == gone; });
  }

 private:
  std::vector<DataTransferItem*> items_;
  FileList* files_ = nullptr;
};

std::string type_for_format(const std::string& format) {
  const std::string type = to_ascii_lower(format);
  return type == "text" ? "text/plain" : type == "url" ? "text/uri-list" : type;
}

class DataTransfer final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("DataTransfer", nullptr)

  void trace(js::Tracer& tracer) const override { tracer(items_); }

  DataTransferItemList* items() { return &js::lazily(items_); }

  std::string get_data(const std::string& format) {
    const DataTransferItem* item = items()->string_of_type(type_for_format(format));
    if (item == nullptr || !equals_ignoring_case(format, "url")) return item != nullptr ? item->text : "";
    for (const std::string_view line : split(item->text, "\r\n")) {
      if (!line.starts_with('#')) return std::string(line);
    }
    return {};
  }

  void set_data(const std::string& format, const std::string& text) {
    clear_data(format);
    items()->add_string(text, type_for_format(format));
  }

  void clear_data(const std::optional<std::string>& format) {
    items()->remove_if([&](const DataTransferItem* item) {
      return item->file == nullptr && (!format || item->type == type_for_format(*format));
    });
  }

 private:
  DataTransferItemList* items_ = nullptr;
};

}  // namespace

void bind_data_transfer() {
  js::Binder<DataTransferItem>(kWindow)
      .getter("kind", [](DataTransferItem& item) { return item.file != nullptr ? "file" : "string"; })
      .getter("type", [](DataTransferItem& item) { return item.type; })
      .method("getAsString", &DataTransferItem::get_as_string)
      .method("getAsFile", [](DataTransferItem& item) { return item.file; });
  js::Binder<DataTransferItemList>(kWindow)
      .kind(js::Interface::Kind::indexed)
      .getter("length", &DataTransferItemList::length)
      .method("add", &DataTransferItemList::add_string, &DataTransferItemList::add_file)
      .method("remove", &DataTransferItemList::remove)
      .method("clear", [](DataTransferItemList& list) {
        list.remove_if([](const DataTransferItem*) { return true; });
      });
  js::Binder<DataTransfer>(kWindow)
      .constructor([] { return js::make<DataTransfer>(); })
      .getter("items", &DataTransfer::items)
      .getter("files", [](DataTransfer& self) { return self.items()->files(); })
      .getter("types", [](DataTransfer& self) { return js::frozen(js::to_js(self.items()->types())); })
      .method("getData", &DataTransfer::get_data)
      .method("setData", &DataTransfer::set_data)
      .method("clearData", &DataTransfer::clear_data);
}

}  // namespace bulkhead::web
