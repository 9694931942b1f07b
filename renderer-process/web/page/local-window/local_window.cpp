#include "renderer-process/web/page/local-window/local_window.h"

#include "renderer-process/html/html_parser.h"
#include "renderer-process/web/page/rendering/rendering_updates.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {

LocalWindow::LocalWindow(Agent& agent, Environment environment, const BrowserChannels& browser,
                         FrameRegistry& frames, Frame& frame, const msg::CommitNavigation& commit,
                         bool throttles_when_hidden)
    : Window(agent, std::move(environment), browser, frames, frame, commit),
      throttles_when_hidden_(throttles_when_hidden) {}

void LocalWindow::set_up() {
  const js::RealmScope realm(*this);
  create_document(observer_);
  View::add_to(*this);
  visibility_changed();
}

void LocalWindow::start_as_initial(Url creator_base_url) {
  const js::RealmScope realm(*this);
  document().inherited_base_url = std::move(creator_base_url);
  html::parse_document(document(), "");
  mark_as_initial();
}

void LocalWindow::drop_roots() {
  loader_.drop_roots();
  Window::drop_roots();
}

void LocalWindow::child_frame_changed() {
  View::of(*this).child_frame_changed();
}

void LocalWindow::visibility_changed() {
  tasks().set_throttled(throttles_when_hidden_ && !is_visible());
  View::of(*this).updates().set_visible(is_visible());
}

void LocalWindow::scroll_to_fragment() {
  View::of(*this).go_to_fragment();
}

}  // namespace bulkhead::web
