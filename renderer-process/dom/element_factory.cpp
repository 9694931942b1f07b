#include "renderer-process/dom/element_factory.h"

#include <deque>
#include <unordered_map>

#include "common/check.h"
#include "common/text.h"
#include "renderer-process/dom/custom_elements.h"
#include "renderer-process/dom/html_elements.h"
#include "renderer-process/dom/interactive_elements.h"
#include "renderer-process/dom/slot_element.h"

namespace bulkhead::dom {
namespace {

js::Interface unknown_element_interface{"HTMLUnknownElement", &html_element_interface};

// An interface's name between "HTML" and "Element", and its tags.
constexpr std::pair<std::string_view, std::string_view> kTagsByInterface[] = {
    {"Anchor", "a"},
    {"Area", "area"},
    {"Base", "base"},
    {"Body", "body"},
    {"BR", "br"},
    {"Data", "data"},
    {"DataList", "datalist"},
    {"Directory", "dir"},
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
    {"Legend", "legend"},
    {"LI", "li"},
    {"Link", "link"},
    {"Map", "map"},
    {"Marquee", "marquee"},
    {"Menu", "menu"},
    {"Meta", "meta"},
    {"Meter", "meter"},
    {"Mod", "del ins"},
    {"Object", "object"},
    {"OList", "ol"},
    {"Paragraph", "p"},
    {"Param", "param"},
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
    "abbr acronym address article aside b basefont bdi bdo big center cite code dd dfn dt em figcaption "
    "figure footer "
    "header hgroup i kbd main mark nav nobr noembed noframes noscript plaintext rb rp rt rtc ruby s samp "
    "search section small strike strong sub summary sup tt u var wbr";

template <typename T>
js::Root<Element> make_element(Document& document, const ElementKind& kind) {
  return js::make<T>(document, kind);
}

struct Definition {
  js::Interface* interface;
  ElementMaker make = make_element<Element>;
  bool could_be_custom = false;
};

template <typename T>
Definition definition_of() {
  return {&T::own_interface, make_element<T>};
}

// The zygote fills it, and after that it is only read.
class Definitions {
 public:
  static Definitions& get() {
    static Definitions definitions;
    return definitions;
  }

  Definition find(const Name& namespace_uri, const Name& local_name) const {
    if (namespace_uri == kHtmlNamespace) {
      if (const auto found = html_.find(local_name); found != html_.end()) return found->second;
      if (is_valid_custom_element_name(local_name)) return {&html_element_interface, make_autonomous, true};
      return {&unknown_element_interface};
    }
    if (namespace_uri == kSvgNamespace) {
      const auto found = svg_.find(local_name);
      return found != svg_.end() ? found->second : Definition{&svg_element_interface};
    }
    return {namespace_uri == kMathMlNamespace ? &mathml_element_interface : &Element::own_interface};
  }

  void set(const Name& namespace_uri, const Name& local_name, const Definition& definition) {
    BULKHEAD_CHECK(namespace_uri == kHtmlNamespace || namespace_uri == kSvgNamespace);
    (namespace_uri == kHtmlNamespace ? html_ : svg_).insert_or_assign(local_name, definition);
  }

  ElementMaker make_autonomous = make_element<Element>;

 private:
  Definitions() {
    add_html_interfaces();
    html_.insert({{"details"_name, definition_of<DetailsElement>()},
                  {"dialog"_name, definition_of<DialogElement>()},
                  {"script"_name, definition_of<ScriptElement>()},
                  {"slot"_name, definition_of<SlotElement>()},
                  {"template"_name, definition_of<TemplateElement>()}});
    html_.at("a"_name).make = html_.at("area"_name).make = make_element<AnchorElement>;
    html_.at("body"_name).make = html_.at("frameset"_name).make = make_element<BodyElement>;
    html_.at("summary"_name).make = make_element<SummaryElement>;
    svg_.insert({{"a"_name, {&svg_element_interface, make_element<AnchorElement>}},
                 {"script"_name, {&svg_element_interface, make_element<ScriptElement>}}});
  }

  void add_html_interfaces() {
    for (const auto& [name, tags] : kTagsByInterface) {
      js::Interface& interface =
          interfaces_.emplace_back("HTML" + std::string(name) + "Element", &html_element_interface);
      for (const std::string_view tag : split(tags)) {
        html_.emplace(Name(tag), Definition{&interface});
      }
    }
    for (const std::string_view tag : split(kPlainTags)) {
      html_.emplace(Name(tag), Definition{&html_element_interface});
    }
  }

  std::deque<js::Interface> interfaces_;
  std::unordered_map<Name, Definition> html_;
  std::unordered_map<Name, Definition> svg_;
};

}  // namespace

void define_element(const Name& namespace_uri, const Name& local_name, ElementMaker make,
                    js::Interface* interface) {
  Definitions& definitions = Definitions::get();
  const Definition before = definitions.find(namespace_uri, local_name);
  definitions.set(
      namespace_uri, local_name,
      {interface != nullptr ? interface : before.interface, make != nullptr ? make : before.make});
}

void define_autonomous_elements(ElementMaker make) {
  Definitions::get().make_autonomous = make;
}

js::Interface& interface_of_tag(std::string_view name) {
  return *Definitions::get().find(kHtmlNamespace, Name(name)).interface;
}

js::Interface& interface_of_svg_tag(std::string_view name) {
  return *Definitions::get().find(kSvgNamespace, Name(name)).interface;
}

js::Root<Element> create_element(Document& document, const Name& local_name, const Name& namespace_uri,
                                 const Name& prefix) {
  const Definition definition = Definitions::get().find(namespace_uri, local_name);
  js::Root<Element> element =
      definition.make(document, {local_name, namespace_uri, prefix, *definition.interface});
  if (definition.could_be_custom) element->set_custom_state(CustomState::undefined);
  return element;
}

js::Root<Element> create_failed_element(Document& document, const Name& local_name, const Name& prefix) {
  js::Root<Element> element =
      make_element<Element>(document, {local_name, kHtmlNamespace, prefix, unknown_element_interface});
  element->set_custom_state(CustomState::failed);
  return element;
}

}  // namespace bulkhead::dom
