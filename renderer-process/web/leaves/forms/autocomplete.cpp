#include "renderer-process/web/leaves/forms/autocomplete.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/text.h"
#include "renderer-process/dom/element.h"
#include "renderer-process/dom/forms/input_type.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

constexpr std::string_view kAutofillFields =
    "name honorific-prefix given-name additional-name family-name honorific-suffix nickname username "
    "new-password current-password one-time-code organization-title organization street-address "
    "address-line1 "
    "address-line2 address-line3 address-level1 address-level2 address-level3 address-level4 country "
    "country-name postal-code cc-name cc-given-name cc-additional-name cc-family-name cc-number cc-exp "
    "cc-exp-month cc-exp-year cc-csc cc-type transaction-currency transaction-amount language bday bday-day "
    "bday-month bday-year sex url photo";

constexpr std::string_view kContactFields =
    "tel tel-country-code tel-national tel-area-code tel-local tel-local-prefix tel-local-suffix "
    "tel-extension "
    "email impp";

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#idl-exposed-autofill-value
std::string autofill_value(dom::Element& control) {
  const std::string text = to_ascii_lower(control.attribute_or_empty("autocomplete"_name));
  const std::vector<std::string_view> tokens = split(text);
  std::size_t left = tokens.size();
  const auto take = [&](std::string_view allowed) {
    const bool is_next = left > 0 && std::ranges::count(split(allowed), tokens[left - 1]) > 0;
    left -= is_next ? 1 : 0;
    return is_next;
  };
  if (take("on off"))
    return left == 0 && dom::input_type_of(control) != dom::InputType::hidden ? std::string(tokens[0]) : "";
  if (take("webauthn") && left == 0) return "webauthn";
  if (take(kContactFields)) {
    take("home work mobile fax pager");
  } else if (!take(kAutofillFields)) {
    return "";
  }
  take("shipping billing");
  const bool is_valid = left == 0 || (left == 1 && tokens[0].starts_with("section-"));
  return is_valid ? fmt::format("{}", fmt::join(tokens, " ")) : "";
}

}  // namespace

void bind_autocomplete(js::Interface& interface) {
  js::Binder<dom::Element>(interface, kWindow)
      .attribute("autocomplete", autofill_value, [](dom::Element& control, const std::string& value) {
        control.set_attribute("autocomplete"_name, value);
      });
}

}  // namespace bulkhead::web
