#include "renderer-process/web/leaves/xpath/value.h"

#include <array>
#include <charconv>
#include <cmath>

#include "common/text.h"
#include "renderer-process/dom/character_data.h"
#include "renderer-process/js/exception.h"

namespace bulkhead::web::xpath {
namespace {

// XPath's numbers have no exponent, no plus sign and no words.
double parse_number(std::string_view text) {
  text = trim(text);
  if (text.find_first_not_of("-.0123456789") != std::string_view::npos) return NAN;
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? number : NAN;
}

std::string format_number(double number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number > 0 ? "Infinity" : "-Infinity";
  if (number == 0) return "0";
  std::array<char, 400> digits{};  // The longest double, written without an exponent, has 327.
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), number, std::chars_format::fixed).ptr};
}

}  // namespace

std::string Item::text() const {
  if (attribute != nullptr) return std::string(attribute->value.view());
  if (const auto* data = js::as<dom::CharacterData>(node)) return std::string(data->data());
  return node->descendant_text();
}

std::string_view Item::local_name() const {
  if (attribute != nullptr) return attribute->local_name();
  if (const auto* instruction = js::as<dom::ProcessingInstruction>(node)) return instruction->target();
  return element() != nullptr ? element()->local_name().view() : "";
}

std::string_view Item::namespace_uri() const {
  if (attribute != nullptr) return attribute->namespace_uri.view();
  return element() != nullptr ? element()->namespace_uri().view() : "";
}

std::string Item::qualified_name() const {
  if (attribute != nullptr) return std::string(attribute->name.view());
  return element() != nullptr ? element()->qualified_name() : std::string(local_name());
}

bool to_boolean(const Value& value) {
  if (const auto* nodes = std::get_if<NodeSet>(&value)) return !nodes->empty();
  if (const auto* number = std::get_if<double>(&value)) return *number != 0 && !std::isnan(*number);
  if (const auto* text = std::get_if<std::string>(&value)) return !text->empty();
  return std::get<bool>(value);
}

double to_number(const Value& value) {
  if (const auto* number = std::get_if<double>(&value)) return *number;
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? 1 : 0;
  return parse_number(to_string(value));
}

std::string to_string(const Value& value) {
  if (const auto* nodes = std::get_if<NodeSet>(&value)) return nodes->empty() ? "" : nodes->front().text();
  if (const auto* number = std::get_if<double>(&value)) return format_number(*number);
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "true" : "false";
  return std::get<std::string>(value);
}

NodeSet to_nodes(Value value) {
  if (auto* nodes = std::get_if<NodeSet>(&value)) return std::move(*nodes);
  throw js::type_error("the XPath expression gives no set of nodes");
}

}  // namespace bulkhead::web::xpath
