// Where things are, for scripts: https://drafts.csswg.org/cssom-view/

#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/html_elements.h"
#include "renderer-process/dom/shadow_root.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/layout/geometry.h"
#include "renderer-process/web/leaves/geometry/bindings.h"
#include "renderer-process/web/leaves/geometry/dom_rect.h"
#include "renderer-process/web/leaves/geometry/rect_list.h"
#include "renderer-process/web/page/frames/frame.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/rendering/scrolling.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

using dom::Element;
using layout::Box;

const Box* current_box(Element& element) {
  View* view = View::of(element);
  return view == nullptr ? nullptr : view->box_of(element);
}

// https://drafts.csswg.org/cssom-view/#potentially-scrollable
bool is_potentially_scrollable(Element& body) {
  const auto hides_overflow = [](const Box* box) {
    return box != nullptr && (box->style->overflow_x != style::Overflow::visible ||
                              box->style->overflow_y != style::Overflow::visible);
  };
  return hides_overflow(current_box(body)) && hides_overflow(current_box(*body.parent_element()));
}

// The root element, or in quirks mode the body, stands for the viewport.
Element* element_for_viewport(dom::Document& document) {
  if (!document.is_in_quirks_mode) return document.first_element_child();
  Element* body = document.body();
  return body != nullptr && body->is_html("body"_name) ? body : nullptr;
}

Element* scrolling_element(dom::Document& document) {
  Element* element = element_for_viewport(document);
  return element != nullptr && document.is_in_quirks_mode && is_potentially_scrollable(*element) ? nullptr
                                                                                                 : element;
}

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
    if (above->is_anonymous() || &dom::retarget(*above->element(), &element) != above->element()) continue;
    if (above->contains_positioned(position == style::Position::fixed ? position : style::Position::absolute))
      return above->element();
    const bool is_table_part =
        above->is_html("td"_name) || above->is_html("th"_name) || above->is_html("table"_name);
    if (position != style::Position::fixed &&
        (above->is_html("body"_name) || (is_table_part && !box->style->is_positioned())))
      return above->element();
  }
  return nullptr;
}

// Transforms and scrolling play no part.
Rect offset_rect(Element& element) {
  const Box* box = current_box(element);
  if (box == nullptr || element.is_html("body"_name)) return box == nullptr ? Rect() : box->border_box();
  const auto corner_of = [](const Box& each) {
    return each.offset_within(nullptr) +
           (each.fragments().empty() ? Point() : each.fragments()[0].rect.origin());
  };
  Point corner = corner_of(*box);
  if (const auto sticky = layout::StickyConstraint::of(*box))
    corner = corner + sticky->shift(layout::scroll_offset(*layout::scroller_of(*box)));
  Element* parent = offset_parent(element);
  const Box* origin = parent == nullptr ? nullptr : current_box(*parent);
  if (origin != nullptr && (!parent->is_html("body"_name) || origin->style->is_positioned())) {
    corner = corner - corner_of(*origin) - Point{origin->border().left, origin->border().top};
  }
  return Rect::at(corner, box->bounds().size());
}

// A table's borders are inside the box that scripts measure, which also holds its captions.
Rect client_area(Element& element) {
  View* view = View::of(element);
  if (view != nullptr && &element == element_for_viewport(element.document()))
    return Rect::at({}, view->viewport());
  const Box* box = current_box(element);
  if (box == nullptr || box->is_fragmented()) return {};
  return box->kind == Box::Kind::table ? box->border_box() : box->padding_box();
}

Rect scroll_area(Element& element) {
  const Box* box = scrolling_box(element);
  if (box == nullptr) return {};
  const Rect area = layout::scrolling_area(*box);
  return Rect::at(layout::scroll_offset(*box),
                  (box->kind == Box::Kind::table ? area.united(box->border_box()) : area).size());
}

// An image's `x` and `y`.
Rect area_in_document(Element& element) {
  const Box* box = current_box(element);
  return box == nullptr ? Rect() : box->bounds().moved(box->offset_within(nullptr));
}

template <Rect (*area)(Element&), float Rect::* field>
double whole_pixels(Element& element) {
  return std::floor(area(element).*field + 0.5) + 0.0;
}

// Nothing scrolls smoothly, but the value is checked.
enum class ScrollBehavior { automatic, instant, smooth };

constexpr auto idl_names(ScrollBehavior /*tag*/) {
  return js::names("auto", "instant", "smooth");
}

struct ScrollOptions {
  void declare(js::Members& members) { members({{"behavior", behavior}}); }

  ScrollBehavior behavior = ScrollBehavior::automatic;
};

struct ScrollToOptions : ScrollOptions {
  void declare(js::Members& members) {
    ScrollOptions::declare(members);
    members({{"left", left}, {"top", top}});
  }

  std::optional<double> left;
  std::optional<double> top;
};

// In the order of ScrollAlignment.
enum class ScrollLogicalPosition { start, center, end, nearest };

constexpr auto idl_names(ScrollLogicalPosition /*tag*/) {
  return js::names("start", "center", "end", "nearest");
}

struct ScrollIntoViewOptions : ScrollOptions {
  void declare(js::Members& members) {
    ScrollOptions::declare(members);
    members({{"block", down}, {"inline", across}});
  }

  ScrollLogicalPosition down = ScrollLogicalPosition::start;
  ScrollLogicalPosition across = ScrollLogicalPosition::nearest;
};

struct CheckVisibilityOptions {
  void declare(js::Members& members) {
    members({{"checkOpacity", check_opacity},
             {"checkVisibilityCSS", check_visibility_css},
             {"opacityProperty", opacity_property},
             {"visibilityProperty", visibility_property}});
  }

  bool check_opacity = false;
  bool check_visibility_css = false;
  bool opacity_property = false;
  bool visibility_property = false;
};

enum class ScrollKind { to, by };

// An axis that is not given stays where it is.
void scroll(View& view, const Box& box, ScrollKind kind, std::optional<double> left,
            std::optional<double> top) {
  const auto along = [&](std::optional<double> given, float now) {
    if (!given) return now;
    const auto length = static_cast<float>(std::isfinite(*given) ? std::clamp(*given, -1e9, 1e9) : 0);
    return kind == ScrollKind::by ? now + length : length;
  };
  const Point now = layout::scroll_offset(box);
  view.scrolling().scroll_to(box, {along(left, now.x), along(top, now.y)});
}

void scroll(Element& element, ScrollKind kind, std::optional<double> left, std::optional<double> top) {
  if (const Box* box = scrolling_box(element)) scroll(*View::of(element), *box, kind, left, top);
}

void scroll(Window& window, ScrollKind kind, std::optional<double> left, std::optional<double> top) {
  if (View* view = View::of(window.document())) scroll(*view, view->viewport_box(), kind, left, top);
}

template <typename Scrolled>
void bind_scroll_methods() {
  constexpr std::pair<const char*, ScrollKind> kMethods[] = {
      {"scroll", ScrollKind::to}, {"scrollTo", ScrollKind::to}, {"scrollBy", ScrollKind::by}};
  for (const auto& method : kMethods) {
    const ScrollKind kind = method.second;
    js::Binder<Scrolled>(kWindow).method(
        method.first,
        [kind](Scrolled& self, const ScrollToOptions& options) {
          scroll(self, kind, options.left, options.top);
        },
        [kind](Scrolled& self, double x, double y) { scroll(self, kind, x, y); });
  }
}

void scroll_element_into_view(Element& element, const ScrollIntoViewOptions& options) {
  if (View* view = View::of(element)) {
    view->scrolling().scroll_into_view(
        element, {static_cast<ScrollAlignment>(options.across), static_cast<ScrollAlignment>(options.down)});
  }
}

void scroll_element_to_edge(Element& element, bool to_top) {
  scroll_element_into_view(element,
                           {.down = to_top ? ScrollLogicalPosition::start : ScrollLogicalPosition::end});
}

bool check_visibility(Element& element, const CheckVisibilityOptions& options) {
  const bool minds_visibility = options.visibility_property || options.check_visibility_css;
  const bool minds_opacity = options.opacity_property || options.check_opacity;
  const Box* box = current_box(element);
  if (box == nullptr || (minds_visibility && box->style->visibility != style::Visibility::visible))
    return false;
  while (minds_opacity && box != nullptr && box->style->opacity > 0) {
    box = box->parent;
  }
  return !minds_opacity || box == nullptr;
}

std::vector<Element*> elements_from_point(dom::Document& document, js::Finite x, js::Finite y) {
  View* view = View::of(document);
  return view == nullptr
             ? std::vector<Element*>()
             : dom::retarget_all(view->elements_at({static_cast<float>(x), static_cast<float>(y)}), document);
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
      .attribute("scrollLeft", whole_pixels<scroll_area, &Rect::x>,
                 [](Element& element, double x) { scroll(element, ScrollKind::to, x, {}); })
      .attribute("scrollTop", whole_pixels<scroll_area, &Rect::y>,
                 [](Element& element, double y) { scroll(element, ScrollKind::to, {}, y); })
      .method("scrollIntoView", scroll_element_into_view, scroll_element_to_edge)
      .method("scrollIntoViewIfNeeded", [](Element& element) {
        if (View* view = View::of(element)) view->scroll_into_view_if_needed(element);
      });
  js::Binder<Element>(dom::html_element_interface, kWindow)
      .getter("offsetParent", offset_parent)
      .getter("offsetLeft", whole_pixels<offset_rect, &Rect::x>)
      .getter("offsetTop", whole_pixels<offset_rect, &Rect::y>)
      .getter("offsetWidth", whole_pixels<offset_rect, &Rect::width>)
      .getter("offsetHeight", whole_pixels<offset_rect, &Rect::height>);
  js::Binder<Element>(dom::interface_of_tag("img"), kWindow)
      .getter("x", whole_pixels<area_in_document, &Rect::x>)
      .getter("y", whole_pixels<area_in_document, &Rect::y>);
  js::Binder<RectList>(kWindow)
      .kind(js::Interface::Kind::array_like)
      .getter("length", &RectList::length)
      .method("item", [](RectList& list, unsigned index) {
        return index < list.length() ? list.indexed_item(index) : js::Value::null();
      });
}

void bind_document_geometry() {
  js::Binder<dom::Document>(kWindow)
      .getter("scrollingElement", scrolling_element)
      .method("elementsFromPoint", elements_from_point)
      .method("elementFromPoint", [](dom::Document& document, js::Finite x, js::Finite y) {
        const std::vector<Element*> elements = elements_from_point(document, x, y);
        return elements.empty() ? nullptr : elements[0];
      });
}

}  // namespace

void bind_geometry() {
  bind_element_geometry();
  bind_document_geometry();
  bind_scroll_methods<Element>();
  bind_scroll_methods<Window>();
}

}  // namespace bulkhead::web
