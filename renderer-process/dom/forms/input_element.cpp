#include "renderer-process/dom/forms/input_element.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "common/text.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/forms/radio_groups.h"
#include "renderer-process/dom/forms/step_range.h"
#include "renderer-process/dom/popover.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/js/realm.h"

namespace bulkhead::dom {
namespace {

bool is_hex_color(std::string_view text) {
  return text.size() == 7 && text[0] == '#' &&
         std::ranges::all_of(text.substr(1), [](unsigned char c) { return std::isxdigit(c) != 0; });
}

// Unlike split(), it keeps empty pieces.
std::vector<std::string_view> pieces_of(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = 0; (end = text.find(separator)) != text.npos; text.remove_prefix(end + 1)) {
    pieces.push_back(text.substr(0, end));
  }
  pieces.push_back(text);
  return pieces;
}

bool is_made_of(std::string_view text, std::string_view punctuation) {
  return !text.empty() && std::ranges::all_of(text, [&](char c) {
    return is_ascii_alpha(c) || is_ascii_digit(c) || punctuation.find(c) != punctuation.npos;
  });
}

// https://html.spec.whatwg.org/multipage/input.html#valid-e-mail-address
bool is_email_address(std::string_view text) {
  constexpr std::size_t kLongestLabel = 63;
  const std::size_t at = text.find('@');
  if (at == text.npos || !is_made_of(text.substr(0, at), ".!#$%&'*+/=?^_`{|}~-")) return false;
  return std::ranges::all_of(pieces_of(text.substr(at + 1), '.'), [](std::string_view label) {
    return is_made_of(label, "-") && label.size() <= kLongestLabel && !label.starts_with('-') &&
           !label.ends_with('-');
  });
}

bool is_address_list(const InputElement& input) {
  return input.input_type() == InputType::email && input.has_attribute("multiple"_name);
}

// Whether `is_good` accepts the value, or each address in it. An empty value passes.
bool passes(const InputElement& input, const auto& is_good) {
  const std::string value = input.value();
  if (value.empty()) return true;
  return is_address_list(input) ? std::ranges::all_of(pieces_of(value, ','), is_good) : is_good(value);
}

// A pattern that does not compile is ignored.
bool fits_pattern(const InputElement& input) {
  const Name* pattern = input.attribute("pattern"_name);
  if (pattern == nullptr || !is_textual(input.input_type())) return true;
  const js::RealmScope realm(input);
  return !js::regexp_matches(*pattern, "").has_value() || passes(input, [&](std::string_view text) {
    return js::regexp_matches(fmt::format("^(?:{})$", pattern->view()), text).value_or(true);
  });
}

bool fits_type(const InputElement& input) {
  if (input.input_type() == InputType::email) return passes(input, is_email_address);
  return input.input_type() != InputType::url ||
         passes(input, [](std::string_view text) { return static_cast<bool>(Url::parse(text)); });
}

bool breaks_range(const InputElement& input, Violation violation) {
  const std::optional<double> number = input.number();
  if (!number) return false;
  const StepRange range = StepRange::of(input);
  if (violation == Violation::step_mismatch) return !range.is_on_step(*number);
  const bool is_low = *number < range.minimum.value_or(*number);
  const bool is_high = *number > range.maximum.value_or(*number);
  const bool spans_midnight =
      input.input_type() == InputType::time && range.maximum && range.minimum > range.maximum;
  if (spans_midnight) return is_low && is_high;
  return violation == Violation::range_underflow ? is_low : is_high;
}

}  // namespace

void InputElement::trace(js::Tracer& tracer) const {
  FormControl::trace(tracer);
  tracer(previously_checked_radio_);
}

js::Root<Node> InputElement::shallow_clone(Document& owner) const {
  const js::Root<Node> copy = TextControl::shallow_clone(owner);
  auto& input = static_cast<InputElement&>(*copy);
  if (type_ == InputType::file) input.forget_own_value();
  input.is_checked_ = is_checked_;
  input.has_own_checkedness_ = has_own_checkedness_;
  input.is_indeterminate_ = is_indeterminate_;
  return copy;
}

void InputElement::was_connected() {
  TextControl::was_connected();
  join_radio_group();
}

void InputElement::was_disconnected() {
  leave_radio_group();
  TextControl::was_disconnected();
}

void InputElement::attribute_changed(const Name& name, const Name* value) {
  FormControl::attribute_changed(name, value);
  if (name == "type"_name) change_type(input_type_of(*this));
  if (name == "checked"_name && !has_own_checkedness_) store_checked(value != nullptr);
  if (name == "type"_name || name == "name"_name || name == "form"_name || name == "required"_name) {
    leave_radio_group();
    join_radio_group();
  }
}

void InputElement::after_attribute_change(const Name& /*name*/) {
  if (!value_for_attribute_.empty()) set_attribute("value"_name, std::exchange(value_for_attribute_, {}));
}

// https://html.spec.whatwg.org/multipage/input.html#input-type-change
void InputElement::change_type(InputType type) {
  has_been_password_ |= type == InputType::password;
  if (type == type_) return;
  const TextSelection kept = has_selection_api(type_) ? selection() : TextSelection();
  if (std::exchange(type_, type) == InputType::file) forget_own_value();
  if (const std::optional<std::string> old_value = own_value()) {
    forget_own_value();
    if (keeps_value_in_attribute()) {
      value_for_attribute_ = Name(*old_value);
    } else if (type != InputType::file) {
      set_value(*old_value);
    }
  }
  store_selection(kept);
}

bool InputElement::keeps_value_in_attribute() const {
  return is_checkable(type_) || is_button(type_) || type_ == InputType::hidden;
}

std::string InputElement::value() const {
  if (type_ == InputType::file) return own_value().value_or("");
  if (is_checkable(type_) && !has_attribute("value"_name)) return "on";
  return sanitize(own_value() ? *own_value() : std::string(attribute_or_empty("value"_name)));
}

void InputElement::set_value(std::string value) {
  if (keeps_value_in_attribute()) return set_attribute("value"_name, value);
  if (type_ != InputType::file) return TextControl::set_value(sanitize(std::move(value)));
  if (!value.empty()) throw js::dom_exception("InvalidStateError", "a file field can only be emptied");
  set_file_name(std::nullopt);
}

// https://html.spec.whatwg.org/multipage/input.html#dom-input-value-filename
void InputElement::set_file_name(std::optional<std::string_view> name) {
  TextControl::set_value(name ? "C:\\fakepath\\" + std::string(*name) : "");
}

// https://html.spec.whatwg.org/multipage/input.html#value-sanitization-algorithm
std::string InputElement::sanitize(std::string value) const {
  if (type_ == InputType::color) return is_hex_color(value) ? to_ascii_lower(value) : "#000000";
  if (is_numeric(type_)) {
    const std::optional<double> number = value_as_number(type_, value);
    if (type_ == InputType::range) {
      const StepRange range = StepRange::of(*this);
      return number_as_value(type_, range.fit(number.value_or((*range.minimum + *range.maximum) / 2)));
    }
    if (!number) return "";
    return type_ == InputType::datetime_local ? number_as_value(type_, *number) : value;
  }
  if (!is_textual(type_)) return value;

  std::erase_if(value, [](char c) { return c == '\n' || c == '\r'; });
  if (type_ != InputType::url && type_ != InputType::email) return value;
  if (!is_address_list(*this)) return std::string(trim(value));
  std::vector<std::string_view> addresses = pieces_of(value, ',');
  std::ranges::transform(addresses, addresses.begin(), trim);
  return fmt::format("{}", fmt::join(addresses, ","));
}

bool InputElement::step_by(double count) {
  const std::optional<double> from = number();
  const StepRange range = StepRange::of(*this);
  const std::optional<double> to =
      from ? range.step_from(*from, count) : range.fit(count * range.step.value_or(1));
  if (!to || to == from) return false;
  set_value(number_as_value(type_, *to));
  return true;
}

void InputElement::reset() {
  has_own_checkedness_ = false;
  store_checked(has_attribute("checked"_name));
  TextControl::reset();
}

void InputElement::set_checked(bool checked) {
  has_own_checkedness_ = true;
  store_checked(checked);
}

void InputElement::store_checked(bool checked) {
  if (std::exchange(is_checked_, checked) == checked) return;
  if (radio_group_ != nullptr) {
    const bool had_checked_radio = !radio_group_->checked.empty();
    if (checked) {
      radio_group_->checked.insert(this);
    } else {
      radio_group_->checked.erase(this);
    }
    // Whether any is checked decides :indeterminate and :invalid for all of them.
    if (had_checked_radio == radio_group_->checked.empty())
      std::ranges::for_each(radio_group_->radios, &Element::report_state_change);
  }
  uncheck_rest_of_group();
  report_value_change();
}

void InputElement::set_indeterminate(bool indeterminate) {
  is_indeterminate_ = indeterminate;
  report_state_change();
}

void InputElement::join_radio_group() {
  if (type_ != InputType::radio || attribute_or_empty("name"_name).empty()) return;
  if (is_connected()) radio_group_ = &RadioGroups::of(document()).add(*this);
  if (radio_group_ != nullptr && is_checked_ && radio_group_->checked.size() == 1)
    std::ranges::for_each(radio_group_->radios, &Element::report_state_change);
  uncheck_rest_of_group();
}

void InputElement::leave_radio_group() {
  if (radio_group_ != nullptr)
    RadioGroups::of(document()).remove(*this, *std::exchange(radio_group_, nullptr));
}

// Null if the group must be found by searching the tree.
RadioGroup* InputElement::indexed_group() const {
  return radio_group_ != nullptr && RadioGroups::of(document()).is_reliable() ? radio_group_ : nullptr;
}

// Of a subtree that is being connected, only the part that already is counts.
std::vector<InputElement*> InputElement::radio_group() const {
  auto* self = const_cast<InputElement*>(this);
  const std::string_view group = attribute_or_empty("name"_name);
  if (group.empty() || parent() == nullptr) return {self};
  const FormElement* owner = form();
  std::vector<InputElement*> radios;
  self->root().find_descendant([&](Element& element) {
    auto* other = js::as<InputElement>(&element);
    if (other != nullptr && other->type_ == InputType::radio && other->is_connected() == is_connected() &&
        other->attribute_or_empty("name"_name) == group && other->form() == owner) {
      radios.push_back(other);
    }
    return false;
  });
  return radios;
}

InputElement* InputElement::checked_radio() const {
  if (const RadioGroup* group = indexed_group())
    return group->checked.empty() ? nullptr : *group->checked.begin();
  const std::vector<InputElement*> radios = radio_group();
  const auto found = std::ranges::find_if(radios, &InputElement::checked);
  return found == radios.end() ? nullptr : *found;
}

void InputElement::uncheck_rest_of_group() {
  if (type_ != InputType::radio || !is_checked_) return;
  const RadioGroup* group = indexed_group();
  for (InputElement* other :
       group != nullptr ? std::vector(group->checked.begin(), group->checked.end()) : radio_group()) {
    other->is_checked_ = other == this;
    if (other != this && other->radio_group_ != nullptr) other->radio_group_->checked.erase(other);
    other->report_state_change();
  }
}

bool InputElement::will_validate() const {
  return type_ != InputType::hidden && (!is_button(type_) || type_ == InputType::submit) &&
         TextControl::will_validate();
}

bool InputElement::is_value_missing() const {
  const auto is_required = [](const InputElement* input) { return input->has_attribute("required"_name); };
  if (const RadioGroup* group = indexed_group()) return group->checked.empty() && !group->required.empty();
  if (type_ == InputType::radio)
    return !is_checked_ && !attribute_or_empty("name"_name).empty() &&
           std::ranges::any_of(radio_group(), is_required) && checked_radio() == nullptr;
  if (type_ == InputType::checkbox) return is_required(this) && !is_checked_;
  if (type_ == InputType::file) return is_required(this) && value().empty();
  return TextControl::breaks_rule(Violation::value_missing);
}

bool InputElement::breaks_rule(Violation violation) const {
  switch (violation) {
    case Violation::value_missing:
      return is_value_missing();
    case Violation::bad_input:
      return is_numeric(type_) && value().empty() && !text().empty();
    case Violation::type_mismatch:
      return !fits_type(*this);
    case Violation::pattern_mismatch:
      return !fits_pattern(*this);
    case Violation::range_underflow:
    case Violation::range_overflow:
    case Violation::step_mismatch:
      return breaks_range(*this, violation);
    default:
      return TextControl::breaks_rule(violation);
  }
}

// A box is toggled before the click's listeners run, and toggled back if they cancel it.
void InputElement::will_activate() {
  if (!is_checkable(type_)) return;
  was_checked_ = is_checked_;
  was_indeterminate_ = is_indeterminate_;
  previously_checked_radio_ = type_ == InputType::radio ? checked_radio() : nullptr;
  if (type_ == InputType::checkbox) is_indeterminate_ = false;
  set_checked(type_ == InputType::radio || !was_checked_);
}

void InputElement::cancel_activation() {
  if (!is_checkable(type_)) return;
  set_indeterminate(was_indeterminate_);
  set_checked(was_checked_);
  if (previously_checked_radio_ != nullptr) previously_checked_radio_->set_checked(true);
}

void InputElement::activate(Event& click) {
  if (is_checkable(type_) && is_connected() && is_checked_ != was_checked_) return fire_input_and_change();
  if (is_disabled()) return;
  if (is_push_button() && (form() == nullptr || type_ == InputType::button))
    return activate_popover_target(*this, click.target->as_node());
  if (is_submit_button()) return submit_form();
  if (type_ == InputType::reset) reset_form();
}

}  // namespace bulkhead::dom
