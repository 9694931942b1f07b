#include "renderer-process/dom/forms/select_element.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "common/text.h"
#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/forms/input_type.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/js/convert.h"

namespace bulkhead::dom {
namespace {

constexpr std::size_t kMostAddedOptions = 100'000;  // The standard's limit on setting `length`.

constexpr unsigned kOptionDepth = 2;  // An option is a child of the select, or of an optgroup.

bool is_option_of(const Element& element, const Node& select, const NodeQuery& /*query*/) {
  const auto* option = js::as<OptionElement>(&element);
  return option != nullptr && option->select() == &select;
}

OptionElement* find_option(const SelectElement& select, const auto& is_wanted) {
  return js::as<OptionElement>(select.find_descendant([&](Element& element) {
    const auto* option = js::as<OptionElement>(&element);
    return option != nullptr && option->select() == &select && is_wanted(*option);
  }));
}

OptionElement* last_selected_within(Node& root) {
  OptionElement* last = nullptr;
  for (Node* node = &root; node != nullptr; node = node->next_within(root)) {
    if (auto* option = js::as<OptionElement>(node); option != nullptr && option->selected()) last = option;
  }
  return last;
}

}  // namespace

bool OptionElement::is_disabled() const {
  const auto* group = js::as<OptGroupElement>(parent());
  return has_attribute("disabled"_name) || (group != nullptr && group->is_disabled());
}

SelectElement* OptionElement::select() const {
  return js::as<SelectElement>(js::as<OptGroupElement>(parent()) != nullptr ? parent()->parent() : parent());
}

int OptionElement::index() const {
  if (select() == nullptr) return 0;
  return select()->options_collection().index_of(*this);
}

std::string OptionElement::text() const {
  std::string text;
  for (const Node* node = first_child(); node != nullptr; node = node->next_within(*this)) {
    if (node->is_text() && ScriptElement::from(node->parent()) == nullptr)
      text += static_cast<const Text*>(node)->data();
  }
  return fmt::format("{}", fmt::join(split(text), " "));
}

void OptionElement::set_selected(bool selected) {
  has_own_selectedness_ = true;
  update_selected(selected);
}

void OptionElement::update_selected(bool selected) {
  if (is_selected_ == selected) return;
  store_selected(selected);
  if (SelectElement* owner = select()) owner->settle(selected ? this : nullptr);
}

void OptionElement::store_selected(bool selected) {
  if (std::exchange(is_selected_, selected) == selected) return;
  ++tree_version;  // For `selectedOptions`.
  report_state_change();
}

void OptionElement::attribute_changed(const Name& name, const Name* value) {
  Element::attribute_changed(name, value);
  if (name == "selected"_name && !has_own_selectedness_) update_selected(value != nullptr);
  if (name == "label"_name || name == "value"_name) child_changed(nullptr);
}

void OptionElement::child_changed(Node* /*added*/) {
  if (SelectElement* owner = select()) owner->report_value_change();
}

void OptGroupElement::child_changed(Node* added) {
  if (auto* owner = js::as<SelectElement>(parent())) owner->child_changed(added);
}

OptionsCollection::OptionsCollection(SelectElement& select)
    : HtmlCollection(select, {.matches = is_option_of, .depth = kOptionDepth}) {}

SelectElement& OptionsCollection::select() const {
  return static_cast<SelectElement&>(*root());
}

void OptionsCollection::set_length(std::uint32_t length) {
  const std::size_t old_length = nodes().size();
  const std::span<Node* const> surplus = nodes().subspan(std::min<std::size_t>(length, old_length));
  for (const js::Root<Node>& option : RootedNodes(surplus.rbegin(), surplus.rend())) {
    remove(*option);
  }
  if (length > kMostAddedOptions) return;
  for (std::size_t i = old_length; i < length; ++i) {
    append_child(select(), *create_element(select().document(), "option"_name));
  }
}

bool OptionsCollection::set_indexed_item(std::size_t index, const js::Value& value) {
  OptionElement* option = js::from_js<OptionElement*>(value);
  const js::Root<Node> old = item(index);
  if (option == nullptr) {
    if (old) remove(*old);
  } else if (old) {
    replace_child(*old->parent(), *option, *old);
  } else if (index < kMostAddedOptions) {
    set_length(index);
    append_child(select(), *option);
  }
  return true;
}

bool SelectElement::is_drop_down() const {
  return !is_multiple() && parse_integer(attribute_or_empty("size"_name)).value_or(1) <= 1;
}

std::vector<OptionElement*> SelectElement::options() const {
  std::vector<OptionElement*> found;
  find_option(*this, [&](const OptionElement& option) {
    found.push_back(const_cast<OptionElement*>(&option));
    return false;
  });
  return found;
}

OptionsCollection& SelectElement::options_collection() {
  return view_of<OptionsCollection>(*this, View::options, *this);
}

HtmlCollection& SelectElement::selected_options() {
  const auto is_selected = [](const Element& element, const Node& select, const NodeQuery& query) {
    return is_option_of(element, select, query) && static_cast<const OptionElement&>(element).selected();
  };
  return view_of<HtmlCollection>(*this, View::selected_options, *this,
                                 NodeQuery{.matches = is_selected,
                                           .depth = kOptionDepth,
                                           .untracked_scope = [](Node& select) { return &select; }});
}

void SelectElement::trace(js::Tracer& tracer) const {
  FormControl::trace(tracer);
  tracer(sole_selection_);
}

OptionElement* SelectElement::selected_option() const {
  if (!knows_selection())
    return find_option(*this, [](const OptionElement& option) { return option.selected(); });
  const bool is_current =
      sole_selection_ != nullptr && sole_selection_->selected() && sole_selection_->select() == this;
  return is_current ? sole_selection_ : nullptr;
}

void SelectElement::store_selection(OptionElement* option) {
  if (!knows_selection()) {
    for (OptionElement* each : options()) {
      each->store_selected(each == option);
    }
  } else if (OptionElement* old = selected_option()) {
    old->store_selected(old == option);
  }
  if (option != nullptr) option->store_selected(true);
  sole_selection_ = option;
  others_may_be_selected_ = false;
}

void SelectElement::select_only(OptionElement* option) {
  store_selection(option);
  if (option != nullptr) option->has_own_selectedness_ = true;
  report_value_change();
}

void SelectElement::set_value(const std::string& value) {
  select_only(find_option(*this, [&](const OptionElement& option) { return option.value() == value; }));
}

void SelectElement::set_selected_index(int index) {
  select_only(index < 0 ? nullptr : js::as<OptionElement>(options_collection().item(index)));
}

void SelectElement::reset() {
  for (OptionElement* option : options()) {
    option->has_own_selectedness_ = false;
    option->store_selected(option->has_attribute("selected"_name));
  }
  others_may_be_selected_ = true;
  settle(last_selected_within(*this));
}

void SelectElement::attribute_changed(const Name& name, const Name* value) {
  FormControl::attribute_changed(name, value);
  if (name != "multiple"_name && name != "size"_name) return;
  others_may_be_selected_ = true;
  settle(selected_option());
}

void SelectElement::child_changed(Node* added) {
  OptionElement* preferred = added == nullptr ? nullptr : last_selected_within(*added);
  if (preferred != nullptr && preferred != added)
    others_may_be_selected_ = true;  // A group may bring several.
  settle(preferred != nullptr && preferred->select() == this ? preferred : nullptr);
}

// Leaves at most one option selected, unless several may be, and in a drop-down at least one.
// https://html.spec.whatwg.org/multipage/form-elements.html#selectedness-setting-algorithm
void SelectElement::settle(OptionElement* preferred) {
  if (preferred != nullptr && !is_multiple()) {
    store_selection(preferred);
  } else if (is_drop_down() && selected_option() == nullptr) {
    OptionElement* first =
        find_option(*this, [](const OptionElement& option) { return !option.is_disabled(); });
    if (first != nullptr) store_selection(first);
  }
  report_value_change();
}

// A drop-down's first option, if it has no value, only asks the user to choose.
bool SelectElement::breaks_rule(Violation violation) const {
  if (violation != Violation::value_missing || !has_attribute("required"_name)) return false;
  const OptionElement* chosen = selected_option();
  return chosen == nullptr ||
         (is_drop_down() && chosen->parent() == this && chosen->index() == 0 && chosen->value().empty());
}

}  // namespace bulkhead::dom
