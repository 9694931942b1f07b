#include "renderer-process/web/cssom/media_query_lists.h"

#include "renderer-process/js/binder.h"
#include "renderer-process/style/cascade/conditions.h"
#include "renderer-process/web/bindings.h"
#include "renderer-process/web/dom_bindings/event_kinds.h"
#include "renderer-process/web/rendering/view.h"
#include "renderer-process/web/window/window.h"

namespace bulkhead::web {

class MediaQueryList final : public dom::EventTarget {
 public:
  BULKHEAD_INTERFACE("MediaQueryList", &EventTarget::own_interface)

  MediaQueryList(Window& window, const std::string& queries)
      : window_(window), queries_(style::tokenize(queries)) {}

  void trace(js::Tracer& tracer) const override {
    EventTarget::trace(tracer);
    tracer(&window_);
  }

  std::string media() const { return style::spelling_of(queries_); }

  bool matches() const {
    View* view = View::of(window_.document());
    return view != nullptr && style::media_matches(queries_, view->viewport());
  }

  void report_change() {
    const bool matches_now = matches();
    if (std::exchange(reported_, matches_now) == matches_now) return;
    fire(*make_event(media_query_list_event_interface, "change",
                     {{"media", js::to_js(media())}, {"matches", js::to_js(matches_now)}}));
  }

 private:
  void listener_added(std::string_view /*type*/) override {
    if (reported_) return;
    reported_ = matches();
    window_.part<MediaQueryLists>().add(*this);
  }

  Window& window_;
  std::vector<style::Token> queries_;
  std::optional<bool> reported_;
};

void MediaQueryLists::trace(js::Tracer& tracer) const {
  ScopePart::trace(tracer);
  for (const MediaQueryList* list : lists_) {
    tracer(list);
  }
}

void MediaQueryLists::add(MediaQueryList& list) {
  lists_.push_back(&list);
}

void MediaQueryLists::report_changes() {
  // A copy, since a listener may add more.
  for (MediaQueryList* list : std::vector(lists_)) {
    list->report_change();
  }
}

void bind_media_queries() {
  const auto old_name_for = [](const char* method) {
    return [method](MediaQueryList& list, const js::Value& listener) {
      js::Value::of(&list).invoke(method, {js::to_js("change"), listener});
    };
  };
  js::Binder<MediaQueryList>(kWindow)
      .getter("media", &MediaQueryList::media)
      .getter("matches", &MediaQueryList::matches)
      .method("addListener", old_name_for("addEventListener"))
      .method("removeListener", old_name_for("removeEventListener"));
  bind_event_handlers(MediaQueryList::own_interface, {"change"});
  js::Binder<Window>(kWindow).method("matchMedia", [](Window& window, const std::string& queries) {
    return js::make<MediaQueryList>(window, queries);
  });
}

}  // namespace bulkhead::web
