#include "renderer-process/style/cascade/foreign_contexts.h"

#include <algorithm>

#include "common/text.h"
#include "renderer-process/dom/flat_tree.h"
#include "renderer-process/style/cascade/shadow_rules.h"

namespace bulkhead::style {
namespace {

using Contexts = std::vector<ForeignContext>;

void add(ForeignContext context, Contexts& contexts) {
  if (context.rules != nullptr && context.rules->index().has_rules_for(context.subject))
    contexts.push_back(std::move(context));
}

// A slot in a shadow tree only passes other nodes on, so ::slotted() never stands for one.
void add_slots(const dom::Element& element, Contexts& contexts) {
  if (element.is_slot() && element.is_in_shadow_tree()) return;
  const std::size_t first = contexts.size();
  for (dom::Element* slot = dom::assigned_slot(element); slot != nullptr; slot = dom::assigned_slot(*slot)) {
    const dom::ShadowRoot& tree = *slot->containing_shadow_root();
    add({ShadowRules::of(tree), Subject::slotted, tree.host(), slot}, contexts);
  }
  std::reverse(contexts.begin() + static_cast<std::ptrdiff_t>(first), contexts.end());
}

// https://drafts.csswg.org/css-shadow-parts/#exportparts-attr
std::vector<dom::Name> exported_names(const dom::Element& host, const std::vector<dom::Name>& inner_names) {
  std::vector<dom::Name> names;
  for (const std::string_view mapping : split(host.attribute_or_empty("exportparts"_name), ",")) {
    const std::size_t colon = mapping.find(':');
    const std::string_view inner = trim(mapping.substr(0, colon));
    if (std::ranges::any_of(inner_names, [&](const dom::Name& name) { return name == inner; }))
      names.emplace_back(colon == std::string_view::npos ? inner : trim(mapping.substr(colon + 1)));
  }
  return names;
}

void add_parts(const dom::Element& element, const RuleSet& document_rules, Contexts& contexts) {
  const dom::Name* written = element.attribute("part"_name);
  const dom::ShadowRoot* tree = written == nullptr ? nullptr : element.containing_shadow_root();
  if (tree == nullptr) return;
  std::vector<dom::Name> names(written->tokens().begin(), written->tokens().end());
  while (tree != nullptr && !names.empty()) {
    dom::Element& host = *tree->host();
    add({ShadowRules::of(*tree), Subject::part, &host, &host, names}, contexts);  // For :host::part().
    tree = host.containing_shadow_root();
    add({tree != nullptr ? ShadowRules::of(*tree) : &document_rules, Subject::part,
         tree != nullptr ? tree->host() : nullptr, &host, names},
        contexts);
    names = exported_names(host, names);
  }
}

}  // namespace

Contexts foreign_contexts_of(const dom::Element& element, const RuleSet& document_rules) {
  Contexts contexts;
  if (const dom::ShadowRoot* own = element.shadow_root())
    add({ShadowRules::of(*own), Subject::host, &element}, contexts);
  add_slots(element, contexts);
  add_parts(element, document_rules, contexts);
  return contexts;
}

}  // namespace bulkhead::style
