#include "renderer-process/web/leaves/page-state/page_state.h"

#include "renderer-process/web/leaves/page-state/form_state.h"
#include "renderer-process/web/page/frames/user_activation.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/rendering/scrolling.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

class PageStateKeeper final : public Supplement<PageStateKeeper, Window> {
 public:
  BULKHEAD_INTERFACE("PageStateKeeper", nullptr)
  using Supplement::Supplement;

  void restore(msg::RestorePageState order) {
    was_discarded |= order.was_discarded;
    restores_scroll = order.state.restores_scroll;
    wanted_ = reported_ = std::move(order.state);
    const bool is_same_document = scope().document().ready_state == dom::ReadyState::complete;
    stage_ = is_same_document ? Stage::waits_for_move : Stage::waits_for_parser;
    if (!is_same_document) return;
    // It follows the task in which the document moves, and scrolls to its fragment.
    scope().queue_task(loop::TaskSource::navigation, "restore the scroll position", [this] {
      restore_scroll();
      stage_ = Stage::saving;
    });
  }

  void update() {
    const dom::ReadyState ready_state = scope().document().ready_state;
    if (stage_ == Stage::waits_for_parser && ready_state != dom::ReadyState::loading) {
      restore_fields(scope().document(), wanted_.fields);
      restore_scroll();
      stage_ = Stage::waits_for_load;
    }
    // Images may have made the page longer since, and loading ends by going to the fragment.
    if (stage_ == Stage::waits_for_load && ready_state == dom::ReadyState::complete) {
      if (!UserActivation::of(scope()).has_been_active()) restore_scroll();
      stage_ = Stage::saving;
    }
    if (stage_ == Stage::saving) save();
  }

  bool restores_scroll = true;
  bool was_discarded = false;

 private:
  enum class Stage { waits_for_parser, waits_for_load, waits_for_move, saving };

  void restore_scroll() {
    View& view = View::of(scope());
    if (restores_scroll && wanted_.scroll != view.scrolling().last_viewport_offset())
      view.scrolling().scroll_to(view.viewport_box(), wanted_.scroll);
  }

  void save() {
    const Point scroll = View::of(scope()).scrolling().last_viewport_offset();
    bool has_changed = std::exchange(reported_.scroll, scroll) != scroll;
    has_changed |= std::exchange(reported_.restores_scroll, restores_scroll) != restores_scroll;
    const std::uint64_t control_changes = scope().document().control_change_count;
    if (std::exchange(control_changes_seen_, control_changes) != control_changes) {
      std::vector<msg::SavedField> fields = changed_fields(scope().document());
      has_changed |= fields != reported_.fields;
      reported_.fields = std::move(fields);
    }
    if (has_changed)
      scope().environment().send(msg::SavePageState{scope().environment().document, reported_});
  }

  Stage stage_ = Stage::saving;
  msg::PageState wanted_;
  msg::PageState reported_;
  std::uint64_t control_changes_seen_ = 0;
};

}  // namespace

void update_page_state(Window& window) {
  PageStateKeeper::of(window).update();
}

void restore_page_state(Window& window, msg::RestorePageState order) {
  PageStateKeeper::of(window).restore(std::move(order));
}

ScrollRestoration scroll_restoration_of(const Window& window) {
  const PageStateKeeper* keeper = PageStateKeeper::find(window);
  return keeper == nullptr || keeper->restores_scroll ? ScrollRestoration::automatic
                                                      : ScrollRestoration::manual;
}

void set_scroll_restoration(Window& window, ScrollRestoration mode) {
  PageStateKeeper::of(window).restores_scroll = mode == ScrollRestoration::automatic;
}

bool was_discarded(const Window& window) {
  const PageStateKeeper* keeper = PageStateKeeper::find(window);
  return keeper != nullptr && keeper->was_discarded;
}

}  // namespace bulkhead::web
