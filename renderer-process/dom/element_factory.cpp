#include "renderer-process/dom/element_factory.h"

#include <deque>
#include <set>
#include <unordered_map>

#include "common/text.h"
#include "renderer-process/dom/html_elements.h"

namespace bulkhead::dom {
namespace {

js::Interface unknown_element_interface{"HTMLUnknownElement", &html_element_interface};
js::Interface svg_element_interface{"SVGElement", &Element::own_interface};

// An interface's name between "HTML" and "Element", and its tags.
constexpr std::pair<std::string_view, std::string_view> kTagsByInterface[] = {
    {"Area", "area"},
    {"Base", "base"},
    {"Body", "body"},
    {"BR", "br"},
    {"Button", "button"},
    {"Data", "data"},
    {"DataList", "datalist"},
    {"Details", "details"},
    {"Dialog", "dialog"},
    {"Div", "div"},
    {"DList", "dl"},
    {"FieldSet", "fieldset"},
    {"Font", "font"},
    {"Form", "form"},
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
    {"OList", "ol"},
    {"OptGroup", "optgroup"},
    {"Option", "option"},
    {"Output", "output"},
    {"Paragraph", "p"},
    {"Picture", "picture"},
    {"Pre", "pre listing xmp"},
    {"Progress", "progress"},
    {"Quote", "blockquote q"},
    {"Select", "select"},
    {"Source", "source"},
    {"Span", "span"},
    {"Style", "style"},
    {"Table", "table"},
    {"TableCaption", "caption"},
    {"TableCell", "td th"},
    {"TableCol", "col colgroup"},
    {"TableRow", "tr"},
    {"TableSection", "tbody tfoot thead"},
    {"TextArea", "textarea"},
    {"Time", "time"},
    {"Title", "title"},
    {"UList", "ul"}};

constexpr std::string_view kPlainTags =
    "abbr acronym address article aside b bdi bdo big center cite code dd dfn dt em figcaption figure footer "
    "header hgroup i kbd main mark nav nobr noembed noframes noscript plaintext rb rp rt rtc ruby s samp "
    "search "
    "section small strike strong sub summary sup tt u var wbr";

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
    std::unordered_map<std::string_view, TagEntry> entries{{"a", entry_for_class<AnchorElement>()},
                                                           {"input", entry_for_class<InputElement>()},
                                                           {"label", entry_for_class<LabelElement>()},
                                                           {"script", entry_for_class<ScriptElement>()},
                                                           {"template", entry_for_class<TemplateElement>()}};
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

js::Root<Element> create_element(Document& document, std::string name, std::string_view namespace_uri) {
  if (namespace_uri == kHtmlNamespace) {
    const TagEntry entry = entry_for_tag(name);
    return entry.make(document, {std::move(name), kHtmlNamespace, entry.interface});
  }
  static thread_local std::set<std::string, std::less<>> other_namespaces;
  const js::Interface& interface =
      namespace_uri == kSvgNamespace ? svg_element_interface : Element::own_interface;
  return make_element<Element>(document,
                               {std::move(name), *other_namespaces.emplace(namespace_uri).first, &interface});
}

}  // namespace bulkhead::dom
