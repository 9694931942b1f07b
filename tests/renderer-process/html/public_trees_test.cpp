// Runs the tree-construction tests of html5lib, which are not part of the project.

#include <catch2/catch.hpp>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>

#include "renderer-process/dom/element_factory.h"
#include "renderer-process/html/html_parser.h"
#include "tests/support/realm/test_realm.h"

namespace bulkhead::html {
namespace {

// From a heading such as "#data" to the lines under it.
using TreeCase = std::map<std::string, std::string>;

std::vector<TreeCase> read_cases(const std::filesystem::path& path) {
  std::vector<TreeCase> cases;
  std::ifstream file(path);
  std::string heading;
  for (std::string line; std::getline(file, line);) {
    if (line == "#data") cases.emplace_back();
    const bool is_heading = heading == "#data"
                                ? line == "#errors"
                                : line == "#data" || (heading != "#document" && line.starts_with('#'));
    if (is_heading) heading = line;
    cases.back()[heading] += is_heading ? "" : line + '\n';
  }
  for (TreeCase& each : cases) {
    if (!each["#data"].empty()) each["#data"].pop_back();
    if (each["#document"].ends_with("\n\n")) each["#document"].pop_back();
  }
  return cases;
}

std::string label_of(const dom::Node& node) {
  if (const dom::Element* element = node.as_element()) {
    return fmt::format("<{}{}>",
                       element->is_svg()      ? "svg "
                       : element->is_mathml() ? "math "
                                              : "",
                       element->local_name().view());
  }
  if (const auto* text = js::as<dom::Text>(&node)) return fmt::format("\"{}\"", text->data());
  if (const auto* comment = js::as<dom::Comment>(&node)) return fmt::format("<!-- {} -->", comment->data());
  if (const auto* other = js::as<dom::CharacterData>(&node))
    return fmt::format("<?{} {}>", node.node_name(), other->data());
  const auto& doctype = *js::as<dom::DocumentType>(&node);
  if (doctype.public_id.empty() && doctype.system_id.empty())
    return fmt::format("<!DOCTYPE {}>", node.node_name());
  return fmt::format(R"(<!DOCTYPE {} "{}" "{}">)", node.node_name(), doctype.public_id, doctype.system_id);
}

std::string dump_children(const dom::Node& parent, const std::string& indent = "| ") {
  std::string dump;
  for (dom::Node* node = parent.first_child(); node != nullptr; node = node->next_sibling()) {
    dump += indent + label_of(*node) + '\n';
    if (node->as_element() == nullptr) continue;
    std::map<std::string, std::string_view> attributes;
    for (const dom::Attribute& attribute : node->as_element()->attributes()) {
      std::string name(attribute.name.view());
      if (!attribute.namespace_uri.empty()) std::ranges::replace(name, ':', ' ');
      attributes[name] = attribute.value.view();
    }
    for (const auto& [name, value] : attributes) {
      dump += fmt::format("{}  {}=\"{}\"\n", indent, name, value);
    }
    if (&node->content() != node)
      dump += fmt::format("{}  content\n{}", indent, dump_children(node->content(), indent + "    "));
    dump += dump_children(*node, indent + "  ");
  }
  return dump;
}

js::Root<dom::Element> make_context(dom::Document& document, std::string_view line) {
  line.remove_suffix(1);
  if (line.starts_with("svg "))
    return dom::create_element(document, dom::Name(line.substr(4)), dom::kSvgNamespace);
  if (line.starts_with("math "))
    return dom::create_element(document, dom::Name(line.substr(5)), dom::kMathMlNamespace);
  return dom::create_element(document, dom::Name(line));
}

std::string tree_of(const TreeCase& test, std::size_t piece_size) {
  const ScriptingMode scripting =
      test.contains("#script-off") ? ScriptingMode::disabled : ScriptingMode::inert;
  const js::Root<dom::Document> document = js::make<dom::Document>();
  const js::Root<dom::DocumentFragment> fragment = js::make<dom::DocumentFragment>(*document);
  const bool is_fragment = test.contains("#document-fragment");
  HtmlParser parser =
      is_fragment ? HtmlParser(*fragment, *make_context(*document, test.at("#document-fragment")), scripting)
                  : HtmlParser(*document, scripting);
  const std::string_view source = test.at("#data");
  for (std::size_t offset = 0; offset < source.size(); offset += piece_size) {
    std::size_t budget = SIZE_MAX;
    parser.append(source.substr(offset, piece_size));
    parser.parse(budget);
  }
  parser.parse_all("");
  return is_fragment ? dump_children(*fragment) : dump_children(*document);
}

// The files are older than the standard's processing instructions, and <selectedcontent> is not supported.
bool is_known_to_differ(const TreeCase& test, std::string_view tree) {
  const std::string& source = test.at("#data");
  return source.find("<selectedcontent>") != std::string::npos || source == "<?" ||
         (source.starts_with("<?") && tree.starts_with("| <?"));
}

}  // namespace

TEST_CASE("the parser builds html5lib's trees, from whole input and from one byte at a time") {
  const std::filesystem::path folder = BULKHEAD_SOURCE_DIR "/../shared/public/html-trees";
  if (!std::filesystem::exists(folder)) {
    std::cout << "SKIPPED: there is no ../shared/public/html-trees\n";
    return;
  }
  const js::TestRealm realm;
  int total = 0;
  int matching = 0;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::filesystem::path& path = entry.path();
    if (path.extension() != ".dat") continue;
    for (const TreeCase& test : read_cases(path)) {
      INFO(path.filename() << ": " << test.at("#data"));
      const std::string tree = tree_of(test, 1 << 20);
      CHECK(tree_of(test, 1) == tree);
      if (!is_known_to_differ(test, tree)) CHECK(tree == test.at("#document"));
      ++total;
      if (tree == test.at("#document")) ++matching;
    }
  }
  std::cout << matching << " of " << total << " trees match\n";
  CHECK(matching > total * 0.99);
}

}  // namespace bulkhead::html
