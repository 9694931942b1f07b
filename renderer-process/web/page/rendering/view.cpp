#include "renderer-process/web/page/rendering/view.h"

#include "renderer-process/dom/html_elements.h"
#include "renderer-process/layout/geometry.h"
#include "renderer-process/layout/stable_ids.h"
#include "renderer-process/layout/tree/graphics_root.h"
#include "renderer-process/paint/painter.h"
#include "renderer-process/style/style_engine.h"
#include "renderer-process/text/word_cache.h"
#include "renderer-process/web/page/frames/frame_links.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/rendering/images.h"
#include "renderer-process/web/page/rendering/rendering_updates.h"
#include "renderer-process/web/page/rendering/scrolling.h"
#include "renderer-process/web/page/rendering/style_sheets.h"
#include "renderer-process/web/page/rendering/web_fonts.h"

namespace bulkhead::web {
namespace {

// A page counts as changing all the time after this many paints, each within the interval of the one before.
constexpr int kQuickPaintsWhenBusy = 3;
constexpr Duration kQuickPaintInterval = std::chrono::milliseconds(100);

// The page is painted again once the compositor has scrolled through this much of what was painted ahead.
constexpr float kShareOfReachBeforeRepaint = 0.5;

using SharedList = std::shared_ptr<const display::DisplayList>;

// A script's scroll of the viewport needs no new paint while half a screen more is painted beyond it. Returns
// the list with the viewport's present offset, or null.
SharedList with_current_offset(const SharedList& list, const layout::Box& viewport) {
  const display::StableId id = layout::stable_id(viewport);
  const auto space = std::ranges::find(list->spaces, id, &display::Space::id);
  const auto* old = space != list->spaces.end() ? std::get_if<display::Scroller>(&space->effect) : nullptr;
  if (old == nullptr) return nullptr;
  const std::uint32_t generation = viewport.extras().scroll.generation;
  if (old->generation == generation) return list;

  const Point offset = layout::scroll_offset(viewport);
  const Point moved = offset - old->offset;
  const auto half_of = [](float length, float way) { return way == 0 ? 0 : std::copysign(length / 2, way); };
  if (!old->is_painted_at(offset +
                          Point{half_of(old->port.width, moved.x), half_of(old->port.height, moved.y)}))
    return nullptr;

  const auto copy = std::make_shared<display::DisplayList>(*list);
  auto& scroller = std::get<display::Scroller>(copy->spaces[space - list->spaces.begin()].effect);
  scroller.painted = {old->painted.top + moved.y, old->painted.right - moved.x, old->painted.bottom - moved.y,
                      old->painted.left + moved.x};
  scroller.offset = offset;
  scroller.generation = generation;
  return copy;
}

// Style and layout take a turn for each level of nested query containers that changes size.
constexpr int kDeepestContainers = 32;

style::QueryContainers::Measurement measure_container(dom::Element& element) {
  const layout::Box* box = layout::box_of(element);
  const bool is_contained = box != nullptr && !box->is_fragmented() && !box->style->is_table();
  return {*style::style_of(element), is_contained ? std::optional(box->content_box().size()) : std::nullopt};
}

bool is_local(const Frame& frame) {
  return frame.document && frame.window != nullptr && !frame.window->is_shut_down();
}

// An <object> or an <embed> has the size of the SVG document that it shows. Zero if there is none here.
Size size_of_graphics_in(const Frame* frame) {
  constexpr float kUsualWidth = 300;
  dom::Element* root =
      frame != nullptr && is_local(*frame) ? frame->window->document().first_element_child() : nullptr;
  const layout::GraphicsRoot* graphics = root == nullptr ? nullptr : layout::GraphicsRoot::of(*root);
  if (graphics == nullptr) return {};
  const layout::NaturalSize natural = graphics->natural_size();
  return {natural.width.value_or(kUsualWidth),
          natural.height.value_or(kUsualWidth / natural.ratio.value_or(1))};
}

Size viewport_within(const layout::Box* iframe) {
  const Size exact = iframe == nullptr ? Size() : iframe->content_box().size();
  return {std::round(exact.width), std::round(exact.height)};
}

}  // namespace

struct View::Pipeline final : paint::Source {
  explicit Pipeline(View& owner)
      : view(owner), styles(owner.window().document()), boxes(owner.window().document(), *this) {}

  layout::ImageState image_of(const dom::Element& element) override {
    if (dom::is_frame_owner(element))
      return {.natural_size = size_of_graphics_in(view.window().frame().child_owned_by(element))};
    auto* maker = dynamic_cast<ImageMaker*>(const_cast<dom::Element*>(&element));
    return maker != nullptr ? maker->image_to_paint() : Images::state_of(element);
  }

  std::shared_ptr<const display::Image> image_at(const std::string& url) override {
    const js::RealmScope realm(view.window());
    return view.images().image_at(url);
  }

  std::shared_ptr<const display::Image> content_image(dom::Element& element,
                                                      const std::string& url) override {
    const js::RealmScope realm(view.window());
    return view.images().image_at(url, &element);
  }

  const layout::Box& viewport_box() override { return view.viewport_box(); }

  Embedded embedded_in(const dom::Element& iframe) override {
    const Frame* child = view.window().frame().child_owned_by(iframe);
    if (child == nullptr) return {};
    if (!is_local(*child)) return {child->id};
    return {child->id, &View::of(*child->window).pipeline()};
  }

  paint::DocumentSelection selection() override {
    paint::DocumentSelection described;
    if (view.describe_selection) view.describe_selection(described);
    return described;
  }

  View& view;
  style::StyleEngine styles;
  layout::BoxTree boxes;
};

View* View::of(const dom::Node& node) {
  Window* window = window_of(node);
  return window == nullptr ? nullptr : &of(*window);
}

View::View(Window& window)
    : Supplement(window),
      updates_(std::make_unique<RenderingUpdates>(window, *this)),
      scrolling_(std::make_unique<Scrolling>(window, *this)),
      style_sheets_(std::make_unique<StyleSheets>(window, *this)),
      images_(std::make_unique<Images>(window, *this)) {
  window.add_active(*this);
}

View::~View() = default;

void View::trace(js::Tracer& tracer) const {
  Supplement::trace(tracer);
  scrolling_->trace(tracer);
  style_sheets_->trace(tracer);
  images_->trace(tracer);
}

bool View::is_blocked_by_style_sheets() const {
  return style_sheets_->is_blocking();
}

bool View::is_loading_resources() {
  return style_sheets_->is_loading() || web_font_hooks.delay_load_event(*this) || images_->is_loading();
}

void View::stop() {
  style_sheets_->stop();
  if (pipeline_) pipeline_->styles.stop();
}

View::Pipeline& View::pipeline() {
  if (!pipeline_) pipeline_ = std::make_unique<Pipeline>(*this);
  return *pipeline_;
}

View* View::parent_view() const {
  const dom::Element* owner = window().frame().owner;
  return owner == nullptr || window().frame().window != &window() ? nullptr : View::of(*owner);
}

View& View::local_root() {
  View* root = this;
  while (View* parent = root->parent_view()) {
    root = parent;
  }
  return *root;
}

Size View::viewport() {
  if (View* parent = parent_view()) set_viewport(viewport_within(parent->box_of(*window().frame().owner)));
  return viewport_;
}

void View::set_viewport(Size size) {
  if (std::exchange(viewport_, size) == size) return;
  rules_are_stale_ = true;
  updates_->viewport_resized();
  invalidate_paint();
}

void View::request_commit() {
  invalidate_paint();
}

style::StyleEngine* View::styles_if_any() const {
  return pipeline_ ? &pipeline_->styles : nullptr;
}

style::StyleEngine& View::stale_styles() {
  return pipeline().styles;
}

TimePoint View::animation_time() {
  const style::Timeline& timeline = stale_styles().timeline();
  catch_up_with_compositor();
  return timeline.now();
}

style::StyleEngine& View::styles() {
  style::StyleEngine& engine = update_styles();
  if (engine.has_containers()) viewport_box();
  return engine;
}

style::StyleEngine& View::update_styles() {
  const Size size = viewport();
  style::StyleEngine& engine = pipeline().styles;
  if (window().is_shut_down()) return engine;
  const bool has_new_rules = std::exchange(rules_are_stale_, false);
  if (has_new_rules) {
    engine.set_sheets(style_sheets_->enabled_for(size), size);
    engine.set_web_fonts(web_font_hooks.collection_for(*this, engine.font_faces()));
  }
  style_sheets_->in_shadow_trees().update(engine, size, has_new_rules);
  if (js::is_running_script()) catch_up_with_compositor();
  const std::vector<dom::Element*> restyled = engine.update();
  layout::BoxTree::adopt_styles(restyled);
  if (!restyled.empty()) invalidate_paint();
  return engine;
}

// While the compositor plays the animations alone, no frame here moves their clock on.
void View::catch_up_with_compositor() {
  const style::Timeline& timeline = pipeline_->styles.timeline();
  const TimePoint now = window().tasks().loop().now();
  if (now - timeline.now() > loop::kFramePeriod && !timeline.outlook().needs_every_frame)
    pipeline_->styles.advance_animations(now);
}

// False if there was nothing to do.
bool View::update_boxes() {
  style::StyleEngine& engine = update_styles();
  if (!pipeline_->boxes.update(viewport_, engine.uses_counters())) return false;
  for (int turn = 0; turn < kDeepestContainers && engine.measure_containers(measure_container); ++turn) {
    pipeline_->boxes.update(viewport_, update_styles().uses_counters());
  }
  engine.containers_settled();
  return true;
}

layout::Box& View::viewport_box() {
  const TimePoint start = window().tasks().loop().now();
  if (update_boxes()) {
    if (js::is_running_script())
      window().narrator().note_forced_layout(window().tasks().loop().now() - start);
    invalidate_paint();
    frames_need_sizes_ = true;
  }
  if (std::exchange(frames_need_sizes_, false)) size_child_frames();
  return pipeline_->boxes.root();
}

layout::Box* View::box_of(dom::Element& element) {
  if (!element.is_connected()) return nullptr;
  viewport_box();
  return layout::box_of(element);
}

void View::size_child_frames() {
  for (Frame* child : window().frame().children) {
    const Size size = viewport_within(child->owner == nullptr ? nullptr : layout::box_of(*child->owner));
    if (is_local(*child)) {
      View::of(*child->window).set_viewport(size);
    } else if (ViewClient* client = local_root().client_) {
      const auto [reported, is_first] = reported_sizes_.try_emplace(child->id, size);
      if (std::exchange(reported->second, size) != size || is_first)
        client->remote_frame_resized(*child, size);
    }
  }
}

std::shared_ptr<const display::DisplayList> View::paint_now() {
  for (const js::Root<Frame>& frame : window().frame().subtree()) {
    if (is_local(*frame)) View::of(*frame->window).viewport_box();
  }
  const js::RealmScope realm(window());  // A vector image may parse its file again.
  SharedList list = std::exchange(needs_paint_, false) ? nullptr : painted_.lock();
  if (list) list = with_current_offset(list, pipeline().boxes.root());
  if (!list) list = std::make_shared<display::DisplayList>(paint::paint(pipeline(), choose_reach()));
  painted_ = list;
  return list;
}

// A page that is loading changes often too, but its last paint may have to serve for long.
paint::Reach View::choose_reach() {
  const TimePoint now = window().tasks().loop().now();
  const bool is_quick =
      window().has_loaded() && now - std::exchange(last_painted_at_, now) < kQuickPaintInterval;
  quick_paints_ = is_quick ? std::min(quick_paints_ + 1, kQuickPaintsWhenBusy) : 0;
  return quick_paints_ == kQuickPaintsWhenBusy ? paint::Reach::near : paint::Reach::far;
}

View::MemoryUse View::memory_use() const {
  const std::shared_ptr<const display::DisplayList> list = painted_.lock();
  return {pipeline_ ? pipeline_->boxes.root().bytes() : 0, list ? list->bytes() : 0,
          pipeline_ ? pipeline_->styles.bytes() : 0};
}

void View::shed() {
  if (!pipeline_) return;
  pipeline_->boxes.shed();
  pipeline_->styles.shed();
  text::clear_word_cache();
  painted_.reset();
  if (client_ != nullptr) client_->drop_display_list();
}

void View::commit_if_changed() {
  // A page is not shown without the style sheets that it began with.
  if (client_ != nullptr && client_->wants_display_lists() && !is_blocked_by_style_sheets())
    client_->commit(paint_now());
}

void View::compositor_scrolled(display::StableId scroller, Point offset, std::uint32_t generation) {
  for (const js::Root<Frame>& frame : window().frame().subtree()) {
    if (is_local(*frame)) of(*frame->window).scrolling().follow_compositor(scroller, offset, generation);
  }
  // The compositor goes by its own offset, so the display list stays right as far as it reaches.
  const std::shared_ptr<const display::DisplayList> list = painted_.lock();
  const auto has_paint_to_spare = [&](const display::Space& space) {
    return space.id == scroller &&
           std::get<display::Scroller>(space.effect).is_painted_at(offset, kShareOfReachBeforeRepaint);
  };
  if (!list || std::ranges::none_of(list->spaces, has_paint_to_spare)) invalidate_paint();
}

std::vector<dom::Element*> View::elements_at(Point point) {
  if (!viewport_box().border_box().contains(point)) return {};
  const js::RealmScope realm(window());
  std::vector<dom::Element*> elements = paint::elements_at(*pipeline_, point);
  dom::Element* root = window().document().first_element_child();
  if (root != nullptr && std::ranges::count(elements, root) == 0) elements.push_back(root);
  return elements;
}

Point View::scroll_offset() {
  // An unscrolled page need not be laid out to say so.
  const bool was_scrolled = pipeline_ && pipeline_->boxes.root().extras().scroll.offset != Point();
  return was_scrolled ? layout::scroll_offset(viewport_box()) : Point();
}

}  // namespace bulkhead::web
