#include "renderer-process/web/page/widget/widgets.h"

#include <system_error>

#include "common/log.h"
#include "renderer-process/web/page/frames/frame.h"
#include "renderer-process/web/page/widget/widget.h"

namespace bulkhead::web {

Widgets::Widgets(Agent& agent) : agent_(agent) {}
Widgets::~Widgets() = default;

void Widgets::add(Window& window, Size viewport) {
  const Frame* parent = window.frame().parent;
  if (parent != nullptr && parent->window != nullptr) return;
  widgets_[window.environment().document] = std::make_unique<Widget>(*this, window, viewport);
}

void Widgets::remove(DocumentId document) {
  widgets_.erase(document);
}

Widget* Widgets::find(DocumentId document) const {
  const auto found = widgets_.find(document);
  return found != widgets_.end() ? found->second.get() : nullptr;
}

// The steps run no script, so they need no task.
template <typename Steps>
void Widgets::with_widget(DocumentId document, Steps steps) {
  Widget* widget = find(document);
  if (widget == nullptr) return;
  const js::RealmScope realm(widget->window());
  js::report_exceptions([&] { steps(*widget); });
}

void Widgets::connect(ipc::Endpoint endpoint) {
  if (is_connected()) return;
  endpoint_ = std::move(endpoint);
  for (const auto& [document, widget] : widgets_) {
    on_shown(document);
  }
}

void Widgets::handle(const msg::WidgetOrder& order) {
  with_widget(order.document, [&](Widget& widget) {
    std::visit([&](const auto& each) { widget.handle(each); }, order.what);
  });
}

void Widgets::on_shown(DocumentId document) {
  with_widget(document, [](Widget& widget) { widget.request_commit(); });
}

void Widgets::before_shell_script(DocumentId document) {
  with_widget(document, [](Widget& widget) { widget.commit_if_newly_loaded(); });
}

bool Widgets::paint(DocumentId document) {
  if (compositor_) take_news();
  with_widget(document, [](Widget& widget) { widget.commit_now(); });
  return find(document) != nullptr && has_compositor();
}

std::size_t Widgets::pixel_bytes() const {
  return compositor_ ? compositor_->pixel_bytes() : 0;
}

bool Widgets::start_compositor() {
  if (!endpoint_) return has_compositor();
  const auto on_news = [this, inbox = agent_.pump().inbox()] { inbox->post([this] { take_news(); }); };
  try {
    compositor_ =
        std::make_unique<compositor::CompositorThread>(std::move(*endpoint_), agent_.status(), on_news);
    endpoint_.reset();
  } catch (const std::system_error& error) {
    log::warn("the page is not drawn, as there is no room for a thread ({}): see `ulimit -u`",
              error.code().message());
  }
  return has_compositor();
}

void Widgets::take_news() {
  for (const compositor::News& news : compositor_->take_news()) {
    std::visit(
        [this](const auto& each) {
          with_widget(each.document, [&](Widget& widget) { widget.handle(each); });
        },
        news);
  }
}

}  // namespace bulkhead::web
