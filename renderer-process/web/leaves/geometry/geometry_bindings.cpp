// Where things are, for scripts: https://drafts.csswg.org/cssom-view/

#include "renderer-process/dom/html_elements.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/layout/geometry.h"
#include "renderer-process/web/leaves/geometry/bindings.h"
#include "renderer-process/web/leaves/geometry/dom_rect.h"
#include "renderer-process/web/page/frames/frame.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/rendering/scrolling.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

using dom::Element;
using layout::Box;

class RectList final : public js::Cell, public js::ExoticBehaviour {
 public:
  BULKHEAD_INTERFACE("DOMRectList", nullptr)

  explicit RectList(std::vector<Rect> rects) : rects_(std::move(rects)) {}

  js::ExoticBehaviour* exotic_behaviour() override { return this; }
  std::size_t length() override { return rects_.size(); }
  js::Value indexed_item(std::size_t index) override {
    return index < rects_.size() ? DomRect::writable(rects_[index]).value() : js::Value();
  }

 private:
  std::vector<Rect> rects_;
};

// There is no pinch zoom, so it is the viewport itself.
struct VisualViewport final : Supplement<VisualViewport, Window, dom::EventTarget> {
  BULKHEAD_INTERFACE("VisualViewport", &dom::EventTarget::own_interface)
  using Supplement::Supplement;
};

const Box* current_box(Element& element) {
  View* view = View::of(element);
  return view == nullptr ? nullptr : view->box_of(element);
}

Element* scrolling_element(dom::Document& document) {
  return document.is_in_quirks_mode ? document.body() : document.first_element_child();
}

// The root element stands for the viewport.
const Box* scrolling_box(Element& element) {
  View* view = View::of(element);
  if (view != nullptr && &element == scrolling_element(element.document())) return &view->viewport_box();
  const Box* box = current_box(element);
  return box == nullptr || box->is_fragmented() ? nullptr : box;
}

Element* offset_parent(Element& element) {
  const Box* box = current_box(element);
  if (box == nullptr || element.is_html("body"_name)) return nullptr;
  const style::Position position = box->style->position;
  for (const Box* above = box->parent; !above->is_viewport; above = above->parent) {
    if (above->is_anonymous()) continue;
    if (above->contains_positioned(position == style::Position::fixed ? position : style::Position::absolute))
      return above->element;
    const bool is_table_part =
        above->is_html("td"_name) || above->is_html("th"_name) || above->is_html("table"_name);
    if (position != style::Position::fixed &&
        (above->is_html("body"_name) || (is_table_part && !box->style->is_positioned())))
      return above->element;
  }
  return nullptr;
}

// Transforms and scrolling play no part.
Rect offset_rect(Element& element) {
  const Box* box = current_box(element);
  if (box == nullptr || element.is_html("body"_name)) return box == nullptr ? Rect() : box->border_box();
  const auto corner_of = [](const Box& each) {
    return each.offset_within(nullptr) + (each.fragments.empty() ? Point() : each.fragments[0].rect.origin());
  };
  Point corner = corner_of(*box);
  if (const auto sticky = layout::StickyConstraint::of(*box))
    corner = corner + sticky->shift(layout::scroll_offset(*layout::scroller_of(*box)));
  Element* parent = offset_parent(element);
  const Box* origin = parent == nullptr ? nullptr : current_box(*parent);
  if (origin != nullptr && (!parent->is_html("body"_name) || origin->style->is_positioned())) {
    corner = corner - corner_of(*origin) - Point{origin->border.left, origin->border.top};
  }
  return Rect::at(corner, box->bounds().size());
}

Rect client_area(Element& element) {
  const Box* box = scrolling_box(element);
  return box == nullptr ? Rect() : box->padding_box();
}

Rect scroll_area(Element& element) {
  const Box* box = scrolling_box(element);
  return box == nullptr ? Rect() : Rect::at(layout::scroll_offset(*box), layout::scroll_size(*box));
}

template <Rect (*area)(Element&), float Rect::* field>
double whole_pixels(Element& element) {
  return std::floor(area(element).*field + 0.5) + 0.0;
}

// (x, y), or ({left, top}). They are read before anything is laid out, since reading them may run a script.
struct ScrollArguments {
  explicit ScrollArguments(const js::Rest& given) {
    const auto read = [](const js::Value& value) {
      const std::optional<double> number = js::from_js<std::optional<double>>(value);
      return number ? std::optional(
                          std::isfinite(*number) ? static_cast<float>(std::clamp(*number, -1e9, 1e9)) : 0)
                    : std::nullopt;
    };
    if (given.empty()) return;
    x = read(given.size() > 1 ? given[0] : given[0].get("left"));
    y = read(given.size() > 1 ? given[1] : given[0].get("top"));
  }

  std::optional<float> x;
  std::optional<float> y;
};

template <bool is_relative>
void scroll_element(Element& element, const js::Rest& given) {
  const ScrollArguments wanted(given);
  const Box* box = scrolling_box(element);
  if (box == nullptr) return;
  const Point now = layout::scroll_offset(*box);
  const Point offset = is_relative ? now + Point{wanted.x.value_or(0), wanted.y.value_or(0)}
                                   : Point{wanted.x.value_or(now.x), wanted.y.value_or(now.y)};
  View::of(element)->scrolling().scroll_to(*box, offset);
}

template <bool is_relative>
void scroll_window(Window& window, const js::Rest& given) {
  if (Element* element = scrolling_element(window.document())) scroll_element<is_relative>(*element, given);
}

void scroll_element_into_view(Element& element, const js::Value& options) {
  const auto read = [&](const char* name, ScrollAlignment usual) {
    const std::string wanted = options.is_object() ? js::option<std::string>(options, name).value_or("") : "";
    return wanted == "start"     ? ScrollAlignment::start
           : wanted == "center"  ? ScrollAlignment::center
           : wanted == "end"     ? ScrollAlignment::end
           : wanted == "nearest" ? ScrollAlignment::nearest
                                 : usual;
  };
  const bool is_to_bottom = options.is_boolean() && !options.to_boolean();
  const ScrollAlignments alignments{
      read("inline", ScrollAlignment::nearest),
      read("block", is_to_bottom ? ScrollAlignment::end : ScrollAlignment::start)};
  if (View* view = View::of(element)) view->scrolling().scroll_into_view(element, alignments);
}

bool check_visibility(Element& element, const js::Value& options) {
  const bool minds_visibility =
      options.get("visibilityProperty").to_boolean() || options.get("checkVisibilityCSS").to_boolean();
  const bool minds_opacity =
      options.get("opacityProperty").to_boolean() || options.get("checkOpacity").to_boolean();
  const Box* box = current_box(element);
  if (box == nullptr || (minds_visibility && box->style->visibility != style::Visibility::visible))
    return false;
  while (minds_opacity && box != nullptr && box->style->opacity > 0) {
    box = box->parent;
  }
  return !minds_opacity || box == nullptr;
}

std::vector<Element*> elements_from_point(dom::Document& document, double x, double y) {
  View* view = View::of(document);
  return view == nullptr ? std::vector<Element*>()
                         : view->elements_at({static_cast<float>(x), static_cast<float>(y)});
}

Rect viewport_of(Window& window) {
  View* view = View::of(window.document());
  return view == nullptr ? Rect() : Rect::at(view->scroll_offset(), view->viewport());
}

void bind_element_geometry() {
  js::Binder<Element>(kWindow)
      .method("getBoundingClientRect",
              [](Element& element) {
                return DomRect::writable(
                    View::of(element) == nullptr ? Rect() : View::of(element)->bounding_rect(element));
              })
      .method("getClientRects",
              [](Element& element) {
                return js::make<RectList>(View::of(element) == nullptr
                                              ? std::vector<Rect>()
                                              : View::of(element)->client_rects(element));
              })
      .method("checkVisibility", check_visibility)
      .getter("clientLeft", whole_pixels<client_area, &Rect::x>)
      .getter("clientTop", whole_pixels<client_area, &Rect::y>)
      .getter("clientWidth", whole_pixels<client_area, &Rect::width>)
      .getter("clientHeight", whole_pixels<client_area, &Rect::height>)
      .getter("scrollWidth", whole_pixels<scroll_area, &Rect::width>)
      .getter("scrollHeight", whole_pixels<scroll_area, &Rect::height>)
      .attribute(
          "scrollLeft", whole_pixels<scroll_area, &Rect::x>,
          [](Element& element, const js::Value& x) { scroll_element<false>(element, {{x, js::Value()}}); })
      .attribute(
          "scrollTop", whole_pixels<scroll_area, &Rect::y>,
          [](Element& element, const js::Value& y) { scroll_element<false>(element, {{js::Value(), y}}); })
      .method("scroll", scroll_element<false>)
      .method("scrollTo", scroll_element<false>)
      .method("scrollBy", scroll_element<true>)
      .method("scrollIntoView", scroll_element_into_view)
      .method("scrollIntoViewIfNeeded", [](Element& element) {
        if (View* view = View::of(element)) view->scroll_into_view_if_needed(element);
      });
  js::Binder<Element>(dom::html_element_interface, kWindow)
      .getter("offsetParent", offset_parent)
      .getter("offsetLeft", whole_pixels<offset_rect, &Rect::x>)
      .getter("offsetTop", whole_pixels<offset_rect, &Rect::y>)
      .getter("offsetWidth", whole_pixels<offset_rect, &Rect::width>)
      .getter("offsetHeight", whole_pixels<offset_rect, &Rect::height>);
  js::Binder<RectList>(kWindow)
      .kind(js::Interface::Kind::array_like)
      .getter("length", &RectList::length)
      .method("item", [](RectList& list, unsigned index) {
        return index < list.length() ? list.indexed_item(index) : js::Value::null();
      });
}

void bind_viewport_geometry() {
  js::Binder<dom::Document>(kWindow)
      .getter("scrollingElement", scrolling_element)
      .method("elementsFromPoint", elements_from_point)
      .method("elementFromPoint", [](dom::Document& document, double x, double y) {
        const std::vector<Element*> elements = elements_from_point(document, x, y);
        return elements.empty() ? nullptr : elements[0];
      });
  js::Binder<Window> window(kWindow);
  window.method("scroll", scroll_window<false>)
      .method("scrollTo", scroll_window<false>)
      .method("scrollBy", scroll_window<true>)
      .replaceable("devicePixelRatio", [](Window& /*window*/) { return 1; })
      .replaceable("visualViewport", VisualViewport::of);
  constexpr std::pair<const char*, float Rect::*> kOfWindow[] = {
      {"innerWidth", &Rect::width}, {"innerHeight", &Rect::height}, {"scrollX", &Rect::x},
      {"scrollY", &Rect::y},        {"pageXOffset", &Rect::x},      {"pageYOffset", &Rect::y}};
  for (const auto& entry : kOfWindow) {
    window.replaceable(entry.first,
                       [field = entry.second](Window& self) { return viewport_of(self).*field; });
  }
  js::Binder<VisualViewport> visual(kWindow);
  constexpr std::pair<const char*, float Rect::*> kOfVisual[] = {
      {"width", &Rect::width}, {"height", &Rect::height}, {"pageLeft", &Rect::x}, {"pageTop", &Rect::y}};
  for (const auto& entry : kOfVisual) {
    visual.getter(entry.first,
                  [field = entry.second](VisualViewport& self) { return viewport_of(self.scope()).*field; });
  }
}

}  // namespace

void bind_geometry() {
  bind_element_geometry();
  bind_viewport_geometry();
}

}  // namespace bulkhead::web
