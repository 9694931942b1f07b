// localStorage and sessionStorage: https://html.spec.whatwg.org/multipage/webstorage.html. Main thread.

#include "renderer-process/js/built_ins.h"
#include "renderer-process/web/leaves/web-storage/bindings.h"
#include "renderer-process/web/page/frames/frame.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/scope/supplement.h"
#include "renderer-process/web/services/storage/storage_client.h"
#include "renderer-process/web/values/events/event_kinds.h"

namespace bulkhead::web {
namespace {

js::Interface storage_event_interface{"StorageEvent", &dom::Event::own_interface};

js::Value stored_text_or_null(const std::string* text) {
  return text != nullptr ? js::to_js(*text) : js::Value::null();
}

js::Value stored_text_or_null(const std::optional<std::string>& text) {
  return stored_text_or_null(text ? &*text : nullptr);
}

// One window's view of an area.
class Storage final : public js::Cell,
                      private js::ExoticBehaviour,
                      private AreaListener,
                      private ActiveObject {
 public:
  BULKHEAD_INTERFACE("Storage", nullptr)

  Storage(Window& window, std::shared_ptr<CachedArea> area) : window_(window), area_(std::move(area)) {}

  void trace(js::Tracer& tracer) const override { tracer(&window_); }
  js::ExoticBehaviour* exotic_behaviour() override { return this; }

  void start_listening() {
    if (window_.is_shut_down()) return;
    area_->add_listener(*this);
    window_.add_active(*this);
  }

  std::size_t count() { return area_->items().all().size(); }
  js::Value key(std::uint32_t index) { return stored_text_or_null(area_->key_at(index)); }

  js::Value get_item(const std::string& key) { return stored_text_or_null(area_->items().find(key)); }
  void write(StorageChange change) {
    std::string url = window_.environment().url.href().substr(0, msg::kLongestWriterUrl);
    if (area_->write(std::move(change), std::move(url), *this)) return;
    throw js::dom_exception("QuotaExceededError",
                            fmt::format("the storage is full: it holds {} characters", StorageItems::kQuota));
  }

 private:
  // An item never hides a method, though Chromium, unlike the standard, still lists its name.
  js::Value named_item(const std::string& name) override {
    const std::string* value = area_->items().find(name);
    if (value == nullptr) return {};
    const js::Value stored = js::to_js(*value);
    return js::inherited_property(js::Value::of(this), name).value_or(stored);
  }

  bool has_writable_names() const override { return true; }

  std::vector<std::string> names() override {
    std::vector<std::string> all;
    for (const auto& [name, value] : area_->items().all()) {
      all.push_back(name);
    }
    return all;
  }

  void set_named_item(const std::string& name, const js::Value& value) override {
    write({name, value.to_wtf8()});
  }
  void delete_named_item(const std::string& name) override {
    if (!js::inherited_property(js::Value::of(this), name)) write({name});
  }

  // https://html.spec.whatwg.org/multipage/webstorage.html#concept-storage-broadcast
  void on_change(const SharedChange& change) override {
    window_.tasks().post({.source = loop::TaskSource::dom_manipulation,
                          .name = "storage has changed",
                          .steps = [self = js::Root(this), change] { self->fire_event(*change); }});
  }

  void fire_event(const msg::AreaChanged& changed) {
    window_.fire(*make_event(storage_event_interface, "storage",
                             {{"key", stored_text_or_null(changed.change.key)},
                              {"oldValue", stored_text_or_null(changed.old_value)},
                              {"newValue", stored_text_or_null(changed.change.value)},
                              {"url", js::to_js(changed.url)},
                              {"storageArea", js::Value::of(this)}}));
  }

  const js::Cell& as_cell() const override { return *this; }
  void stop() override {
    area_->remove_listener(*this);
    window_.remove_active(*this);
  }

  Window& window_;
  std::shared_ptr<CachedArea> area_;
};

// A window's two Storage objects, each made on first use.
class WindowStorage final : public Supplement<WindowStorage, Window> {
 public:
  BULKHEAD_INTERFACE("WindowStorage", nullptr)

  using Supplement::Supplement;

  void trace(js::Tracer& tracer) const override {
    Supplement::trace(tracer);
    tracer(local_);
    tracer(session_);
  }

  Result<Storage*> open(msg::StorageKind kind) {
    Storage*& storage = kind == msg::StorageKind::local ? local_ : session_;
    if (storage != nullptr) return storage;
    Window& window = scope();
    if (window.environment().origin.is_opaque()) return fail("a document with an opaque origin has none");
    Result<std::shared_ptr<CachedArea>> area =
        window.storage().open_area({window.environment().token, kind, blank_popup_around(window)});
    if (!area) return area.error();

    const js::RealmScope realm(window);
    js::lazily(storage, window, std::move(*area)).start_listening();
    return storage;
  }

 private:
  static DocumentId blank_popup_around(const Window& window) {
    const Window* top = window.frame().root().window;
    const bool borrows_token =
        top != nullptr && top->is_initial() && top->environment().token == window.environment().token;
    return borrows_token && !top->frame().is_removed ? top->environment().document : DocumentId{};
  }

  Storage* local_ = nullptr;
  Storage* session_ = nullptr;
};

auto storage_getter(msg::StorageKind kind) {
  return [kind](Window& window) {
    const Result<Storage*> storage = WindowStorage::of(window).open(kind);
    if (!storage)
      throw js::dom_exception("SecurityError", "storage is not available: " + storage.error().message);
    return *storage;
  };
}

// A window hears of changes only to the areas that it has opened, so a listener opens both.
void listen_to_storage(Window& window) {
  // A window that cannot have storage has no events either.
  std::ignore = WindowStorage::of(window).open(msg::StorageKind::local);
  std::ignore = WindowStorage::of(window).open(msg::StorageKind::session);
}

}  // namespace

void bind_storage() {
  using enum FieldType;
  bind_event_kind(storage_event_interface, kWindow,
                  {{"key", nullable_string},
                   {"oldValue", nullable_string},
                   {"newValue", nullable_string},
                   {"url", string},
                   {"storageArea", nullable}});
  Window::on_listener_for("storage", listen_to_storage);
  js::Binder<Storage>(kWindow)
      .getter("length", &Storage::count)
      .method("key", &Storage::key)
      .method("getItem", &Storage::get_item)
      .method("setItem", [](Storage& self, std::string key,
                            std::string value) { self.write({std::move(key), std::move(value)}); })
      .method("removeItem", [](Storage& self, std::string key) { self.write({std::move(key)}); })
      .method("clear", [](Storage& self) { self.write({}); });
  js::Binder<Window>(kWindow)
      .getter("localStorage", storage_getter(msg::StorageKind::local))
      .getter("sessionStorage", storage_getter(msg::StorageKind::session));
}

}  // namespace bulkhead::web
