#include "renderer-process/dom/element_factory.h"

#include <deque>
#include <unordered_map>

#include "common/text.h"
#include "renderer-process/dom/form_element.h"
#include "renderer-process/dom/html_elements.h"
#include "renderer-process/dom/input_element.h"
#include "renderer-process/dom/interactive_elements.h"
#include "renderer-process/dom/select_element.h"

namespace bulkhead::dom {
namespace {

js::Interface unknown_element_interface{"HTMLUnknownElement", &html_element_interface};
js::Interface svg_graphics_interface{"SVGGraphicsElement", &svg_element_interface};
js::Interface svg_geometry_interface{"SVGGeometryElement", &svg_graphics_interface};
js::Interface svg_gradient_interface{"SVGGradientElement", &svg_element_interface};
js::Interface svg_text_content_interface{"SVGTextContentElement", &svg_graphics_interface};
js::Interface svg_text_positioning_interface{"SVGTextPositioningElement", &svg_text_content_interface};

// Each interface's name between "SVG" and "Element". Its tag is the same but for case.
constexpr std::pair<const js::Interface*, std::string_view> kSvgInterfacesByParent[] = {
    {&svg_element_interface,
     "ClipPath Desc Filter Marker Mask Metadata Pattern Script Stop Style Title View"},
    {&svg_graphics_interface, "A Defs ForeignObject G Image SVG Switch Symbol Use"},
    {&svg_geometry_interface, "Circle Ellipse Line Path Polygon Polyline Rect"},
    {&svg_gradient_interface, "LinearGradient RadialGradient"},
    {&svg_text_content_interface, "TextPath"},
    {&svg_text_positioning_interface, "Text TSpan"}};

// An interface's name between "HTML" and "Element", and its tags.
constexpr std::pair<std::string_view, std::string_view> kTagsByInterface[] = {
    {"Area", "area"},
    {"Base", "base"},
    {"Body", "body"},
    {"BR", "br"},
    {"Data", "data"},
    {"DataList", "datalist"},
    {"Div", "div"},
    {"DList", "dl"},
    {"Embed", "embed"},
    {"Font", "font"},
    {"Frame", "frame"},
    {"FrameSet", "frameset"},
    {"Head", "head"},
    {"Heading", "h1 h2 h3 h4 h5 h6"},
    {"HR", "hr"},
    {"Html", "html"},
    {"IFrame", "iframe"},
    {"Image", "img"},
    {"Legend", "legend"},
    {"LI", "li"},
    {"Link", "link"},
    {"Map", "map"},
    {"Menu", "menu"},
    {"Meta", "meta"},
    {"Meter", "meter"},
    {"Mod", "del ins"},
    {"Object", "object"},
    {"OList", "ol"},
    {"Paragraph", "p"},
    {"Picture", "picture"},
    {"Pre", "pre listing xmp"},
    {"Progress", "progress"},
    {"Quote", "blockquote q"},
    {"Source", "source"},
    {"Span", "span"},
    {"Style", "style"},
    {"Table", "table"},
    {"TableCaption", "caption"},
    {"TableCell", "td th"},
    {"TableCol", "col colgroup"},
    {"TableRow", "tr"},
    {"TableSection", "tbody tfoot thead"},
    {"Time", "time"},
    {"Title", "title"},
    {"UList", "ul"}};

constexpr std::string_view kPlainTags =
    "abbr acronym address article aside b bdi bdo big center cite code dd dfn dt em figcaption figure footer "
    "header hgroup i kbd main mark nav nobr noembed noframes noscript plaintext rb rp rt rtc ruby s samp "
    "search section small strike strong sub sup tt u var wbr";

template <typename T>
js::Root<Element> make_element(Document& document, ElementKind kind) {
  return js::make<T>(document, std::move(kind));
}

struct TagEntry {
  js::Interface* interface;
  js::Root<Element> (*make)(Document&, ElementKind) = make_element<Element>;
};

template <typename T>
TagEntry entry_for_class() {
  return {&T::own_interface, make_element<T>};
}

const std::unordered_map<std::string_view, TagEntry>& tag_table() {
  static std::deque<js::Interface> interfaces;
  static const auto table = [] {
    std::unordered_map<std::string_view, TagEntry> entries{
        {"a", entry_for_class<AnchorElement>()},
        {"button", entry_for_class<ButtonElement>()},
        {"details", entry_for_class<DetailsElement>()},
        {"dialog", entry_for_class<DialogElement>()},
        {"fieldset", entry_for_class<FieldSetElement>()},
        {"form", entry_for_class<FormElement>()},
        {"input", entry_for_class<InputElement>()},
        {"label", entry_for_class<LabelElement>()},
        {"optgroup", entry_for_class<OptGroupElement>()},
        {"option", entry_for_class<OptionElement>()},
        {"output", entry_for_class<OutputElement>()},
        {"script", entry_for_class<ScriptElement>()},
        {"select", entry_for_class<SelectElement>()},
        {"summary", {&html_element_interface, make_element<SummaryElement>}},
        {"template", entry_for_class<TemplateElement>()},
        {"textarea", entry_for_class<TextAreaElement>()}};
    for (const auto& [name, tags] : kTagsByInterface) {
      js::Interface& interface =
          interfaces.emplace_back("HTML" + std::string(name) + "Element", &html_element_interface);
      for (const std::string_view tag : split(tags)) {
        entries.emplace(tag, TagEntry{&interface});
      }
    }
    for (const std::string_view tag : split(kPlainTags)) {
      entries.emplace(tag, TagEntry{&html_element_interface});
    }
    return entries;
  }();
  return table;
}

TagEntry entry_for_tag(std::string_view name) {
  if (const auto found = tag_table().find(name); found != tag_table().end()) return found->second;
  const bool could_be_custom = name.find('-') != std::string_view::npos;
  return {could_be_custom ? &html_element_interface : &unknown_element_interface};
}

}  // namespace

js::Interface& interface_of_tag(std::string_view name) {
  return *entry_for_tag(name).interface;
}

js::Interface& interface_of_svg_tag(std::string_view name) {
  static std::deque<js::Interface> interfaces;
  static const auto table = [] {
    std::unordered_map<std::string, js::Interface*> entries;
    for (const auto& [parent, names] : kSvgInterfacesByParent) {
      for (const std::string_view each : split(names)) {
        entries[to_ascii_lower(each)] =
            &interfaces.emplace_back("SVG" + std::string(each) + "Element", parent);
      }
    }
    return entries;
  }();
  const auto found = table.find(to_ascii_lower(name));
  return found == table.end() ? svg_element_interface : *found->second;
}

js::Root<Element> create_element(Document& document, std::string name, const Namespace& space) {
  TagEntry entry{&Element::own_interface};
  if (space.is_html) entry = entry_for_tag(name);
  if (space.uri == kSvgNamespace) entry.interface = &interface_of_svg_tag(name);
  if (space.uri == kMathMlNamespace) entry.interface = &mathml_element_interface;
  return entry.make(document, {std::move(name), &space, entry.interface});
}

}  // namespace bulkhead::dom
