// matchMedia(): https://drafts.csswg.org/cssom-view/#the-mediaquerylist-interface

#include <algorithm>

#include "renderer-process/js/binder.h"
#include "renderer-process/style/sheets/condition_text.h"
#include "renderer-process/style/sheets/conditions.h"
#include "renderer-process/web/leaves/cssom/bindings.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/rendering/rendering_updates.h"
#include "renderer-process/web/page/rendering/view.h"
#include "renderer-process/web/scope/supplement.h"
#include "renderer-process/web/values/events/event_kinds.h"

namespace bulkhead::web {
namespace {

js::Interface media_query_list_event_interface{"MediaQueryListEvent", &dom::Event::own_interface};

std::uint64_t lists_made = 0;

class MediaQueryList;

// Those of a window that have listeners. It is part of that window.
class MediaQueryLists final : public Supplement<MediaQueryLists, Window> {
 public:
  BULKHEAD_INTERFACE("MediaQueryLists", nullptr)

  explicit MediaQueryLists(Window& window) : Supplement(window) {
    View::of(window).updates().add_step(RenderingUpdates::Stage::media_queries,
                                        [this](TimePoint /*frame_time*/) { report_changes(); });
  }

  void trace(js::Tracer& tracer) const override;

  void add(MediaQueryList& list);
  void report_changes();

 private:
  std::vector<MediaQueryList*> lists_;
};

class MediaQueryList final : public dom::EventTarget {
 public:
  BULKHEAD_INTERFACE("MediaQueryList", &EventTarget::own_interface)

  MediaQueryList(Window& window, const std::string& queries)
      : window_(window), queries_(style::tokenize(queries)) {}

  void trace(js::Tracer& tracer) const override {
    EventTarget::trace(tracer);
    tracer(&window_);
  }

  std::uint64_t number() const { return number_; }
  std::string media() const { return style::media_text(queries_); }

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
    MediaQueryLists::of(window_).add(*this);
  }

  Window& window_;
  std::vector<style::Token> queries_;
  std::optional<bool> reported_;
  std::uint64_t number_ = ++lists_made;  // Lists report their changes in the order in which they were made.
};

void MediaQueryLists::trace(js::Tracer& tracer) const {
  Supplement::trace(tracer);
  for (const MediaQueryList* list : lists_) {
    tracer(list);
  }
}

void MediaQueryLists::add(MediaQueryList& list) {
  lists_.insert(std::ranges::upper_bound(lists_, list.number(), {}, &MediaQueryList::number), &list);
}

void MediaQueryLists::report_changes() {
  // A copy, since a listener may add more.
  for (MediaQueryList* list : std::vector(lists_)) {
    list->report_change();
  }
}

}  // namespace

void bind_media_queries() {
  bind_event_kind(media_query_list_event_interface, kWindow,
                  {{"media", FieldType::string}, {"matches", FieldType::boolean}});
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
