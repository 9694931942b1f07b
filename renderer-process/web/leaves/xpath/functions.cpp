#include "renderer-process/web/leaves/xpath/functions.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <set>

#include "common/text.h"
#include "common/wtf8.h"

namespace bulkhead::web::xpath {
namespace {

// A function that is given no argument takes the context's node.
Value subject(const Context& context, const Arguments& given) {
  return given.empty() ? NodeSet{context.item} : given[0];
}

template <auto kPart>
Value name_part(const Context& context, const Arguments& given) {
  const NodeSet nodes = to_nodes(subject(context, given));
  return nodes.empty() ? std::string() : std::string((nodes.front().*kPart)());
}

Value elements_with_ids(const Context& context, const Arguments& given) {
  std::string ids;
  if (const auto* nodes = std::get_if<NodeSet>(&given[0])) {
    for (const Item& item : *nodes) {
      ids += item.text() + ' ';
    }
  } else {
    ids = to_string(given[0]);
  }
  const std::vector<std::string_view> pieces = split(ids);
  std::set<std::string_view> wanted(pieces.begin(), pieces.end());
  NodeSet found;
  context.item.node->root().find_descendant([&](dom::Element& element) {
    if (wanted.erase(element.id().view()) != 0) found.push_back({&element});
    return wanted.empty();
  });
  return found;
}

Value concatenate(const Context& /*context*/, const Arguments& given) {
  std::string joined;
  for (const Value& piece : given) {
    joined += to_string(piece);
  }
  return joined;
}

template <bool kIsAfter>
Value text_beside(const Context& /*context*/, const Arguments& given) {
  const std::string text = to_string(given[0]);
  const std::string mark = to_string(given[1]);
  const std::size_t at = text.find(mark);
  if (at == std::string::npos) return std::string();
  return kIsAfter ? text.substr(at + mark.size()) : text.substr(0, at);
}

// A half goes up, even when it is negative.
double round_half_up(double number) {
  return std::copysign(std::floor(number + 0.5), number);
}

// Like Chromium, this and the next count UTF-16 code units, so that they agree with scripts.
Value substring(const Context& /*context*/, const Arguments& given) {
  const double first = round_half_up(to_number(given[1]));
  const double end = given.size() > 2 ? first + round_half_up(to_number(given[2])) : INFINITY;
  std::u16string kept;
  double position = 1;
  for (const char16_t unit : to_utf16(to_string(given[0]))) {
    if (position >= first && position < end) kept += unit;
    ++position;
  }
  return to_wtf8(kept);
}

Value translate(const Context& /*context*/, const Arguments& given) {
  const std::u16string from = to_utf16(to_string(given[1]));
  const std::u16string to = to_utf16(to_string(given[2]));
  std::u16string translated;
  for (const char16_t unit : to_utf16(to_string(given[0]))) {
    const std::size_t at = from.find(unit);
    if (at == std::u16string::npos) translated += unit;
    if (at < to.size()) translated += to[at];
  }
  return to_wtf8(translated);
}

Value is_in_language(const Context& context, const Arguments& given) {
  for (const dom::Node* node = context.item.node; node != nullptr; node = node->parent()) {
    const dom::Element* element = node->as_element();
    const dom::Attribute* language =
        element != nullptr ? element->find_attribute(dom::kXmlNamespace, "lang") : nullptr;
    if (language != nullptr)
      return (to_ascii_lower(language->value.view()) + '-')
          .starts_with(to_ascii_lower(to_string(given[0])) + '-');
  }
  return false;
}

Value sum(const Context& /*context*/, const Arguments& given) {
  double total = 0;
  for (const Item& item : to_nodes(given[0])) {
    total += to_number(item.text());
  }
  return total;
}

using At = const Context&;
using Given = const Arguments&;

constexpr Function kFunctions[] = {
    {"last", 0, 0, [](At at, Given) -> Value { return static_cast<double>(at.size); }},
    {"position", 0, 0, [](At at, Given) -> Value { return static_cast<double>(at.position); }},
    {"count", 1, 1, [](At, Given given) -> Value { return static_cast<double>(to_nodes(given[0]).size()); }},
    {"id", 1, 1, elements_with_ids},
    {"local-name", 0, 1, name_part<&Item::local_name>},
    {"namespace-uri", 0, 1, name_part<&Item::namespace_uri>},
    {"name", 0, 1, name_part<&Item::qualified_name>},

    {"string", 0, 1, [](At at, Given given) -> Value { return to_string(subject(at, given)); }},
    {"concat", 2, SIZE_MAX, concatenate},
    {"starts-with", 2, 2,
     [](At, Given given) -> Value { return to_string(given[0]).starts_with(to_string(given[1])); }},
    {"contains", 2, 2,
     [](At, Given given) -> Value {
       return to_string(given[0]).find(to_string(given[1])) != std::string::npos;
     }},
    {"substring-before", 2, 2, text_beside<false>},
    {"substring-after", 2, 2, text_beside<true>},
    {"substring", 2, 3, substring},
    {"string-length", 0, 1,
     [](At at, Given given) -> Value {
       return static_cast<double>(to_utf16(to_string(subject(at, given))).size());
     }},
    {"normalize-space", 0, 1,
     [](At at, Given given) -> Value {
       return fmt::format("{}", fmt::join(split(to_string(subject(at, given)), " \t\r\n"), " "));
     }},
    {"translate", 3, 3, translate},

    {"boolean", 1, 1, [](At, Given given) -> Value { return to_boolean(given[0]); }},
    {"not", 1, 1, [](At, Given given) -> Value { return !to_boolean(given[0]); }},
    {"true", 0, 0, [](At, Given) -> Value { return true; }},
    {"false", 0, 0, [](At, Given) -> Value { return false; }},
    {"lang", 1, 1, is_in_language},

    {"number", 0, 1, [](At at, Given given) -> Value { return to_number(subject(at, given)); }},
    {"sum", 1, 1, sum},
    {"floor", 1, 1, [](At, Given given) -> Value { return std::floor(to_number(given[0])); }},
    {"ceiling", 1, 1, [](At, Given given) -> Value { return std::ceil(to_number(given[0])); }},
    {"round", 1, 1, [](At, Given given) -> Value { return round_half_up(to_number(given[0])); }}};

}  // namespace

const Function* function_named(std::string_view name) {
  const Function* found = std::ranges::find(kFunctions, name, &Function::name);
  return found == std::end(kFunctions) ? nullptr : found;
}

}  // namespace bulkhead::web::xpath
