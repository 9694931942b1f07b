#include "renderer-process/style/cascade/rule_index.h"

#include "common/text.h"
#include "renderer-process/style/cascade/conditions.h"

namespace bulkhead::style {

extern const std::string_view kDefaultStyleCss;
extern const std::string_view kQuirksStyleCss;

namespace {

// What is directly in a layer beats the layers inside it.
constexpr std::size_t kOutsideInnerLayers = SIZE_MAX;

template <typename Selector>
const Selector* find_part(const CompoundSelector& compound) {
  for (const SimpleSelector& part : compound.parts) {
    if (const auto* found = std::get_if<Selector>(&part)) return found;
  }
  return nullptr;
}

}  // namespace

void RuleIndex::add(const Rules& rules, Size viewport, const LayerPath& layer) {
  for (const std::shared_ptr<Rule>& rule : rules) {
    for (const ComplexSelector& selector : rule->selectors) {
      if (selector.pseudo == Pseudo::other) continue;
      Entry entry{rule, &selector, layer, selector.specificity(), entry_count_++};
      entry.layer.push_back(kOutsideInnerLayers);
      bucket_for(selector).push_back(std::move(entry));
    }
    if (rule->kind == Rule::Kind::keyframes) {
      keyframes_[rule->name] = rule;
    } else if (rule->kind == Rule::Kind::layer) {
      add(rule->children, viewport, enter_layer(layer, rule->name));
    } else if (rule->kind == Rule::Kind::supports ? is_supported(rule->condition)
                                                  : media_matches(rule->condition, viewport)) {
      add(rule->children, viewport, layer);
    }
  }
}

RuleIndex::LayerPath RuleIndex::enter_layer(LayerPath outer, const std::string& name) {
  const std::string path = name.empty() ? std::to_string(layers_.size()) : name;
  for (const std::string_view step : split(path, ".")) {
    outer.push_back(layers_.try_emplace({outer, std::string(step)}, layers_.size()).first->second);
  }
  return outer;
}

std::vector<RuleIndex::Entry>& RuleIndex::bucket_for(const ComplexSelector& selector) {
  const CompoundSelector& subject = selector.compounds.back();
  if (const auto* id = find_part<IdSelector>(subject)) return by_id_[id->name];
  if (const auto* a_class = find_part<ClassSelector>(subject)) return by_class_[a_class->name];
  if (const auto* type = find_part<TypeSelector>(subject)) return by_tag_[to_ascii_lower(type->name)];
  return others_;
}

MatchedBlocks RuleIndex::match(dom::Element& element, NotesOf notes_of) const {
  std::vector<const Entry*> matched;
  const auto try_all = [&](const std::vector<Entry>& entries) {
    for (const Entry& entry : entries) {
      if (matches_for_style(*entry.selector, element, notes_of)) matched.push_back(&entry);
    }
  };
  const auto try_bucket = [&](const Buckets& buckets, std::string_view key) {
    if (const auto found = buckets.find(std::string(key)); found != buckets.end()) try_all(found->second);
  };
  if (!by_id_.empty()) try_bucket(by_id_, element.id());
  for (const std::string_view name :
       split(by_class_.empty() ? "" : element.attribute_or_empty("class"_name))) {
    try_bucket(by_class_, name);
  }
  try_bucket(by_tag_, to_ascii_lower(element.local_name()));
  try_all(others_);

  std::ranges::sort(matched, {}, [](const Entry* entry) {
    return std::tie(entry->layer, entry->specificity, entry->order);
  });
  MatchedBlocks blocks;
  const auto rank_into = [&](auto list) {
    for (const Entry* entry : matched) {
      (blocks[static_cast<std::size_t>(entry->selector->pseudo)].*list).push_back(&entry->rule->declarations);
    }
  };
  rank_into(&RankedBlocks::normal);
  std::erase_if(matched, [](const Entry* entry) {
    return std::ranges::none_of(entry->rule->declarations.declarations(), &Declaration::is_important);
  });
  std::ranges::stable_sort(matched, std::greater(), &Entry::layer);
  rank_into(&RankedBlocks::important);
  return blocks;
}

const Rule* RuleIndex::keyframes_named(const std::string& name) const {
  const auto found = keyframes_.find(name);
  return found == keyframes_.end() ? nullptr : found->second.get();
}

const RuleIndex& default_rules(bool is_in_quirks_mode) {
  static const std::array<RuleIndex, 2> by_mode = [] {
    RuleIndex standard;
    standard.add(parse_style_sheet(kDefaultStyleCss), {});
    RuleIndex quirks = standard;
    quirks.add(parse_style_sheet(kQuirksStyleCss), {});
    return std::array{std::move(standard), std::move(quirks)};
  }();
  return by_mode[is_in_quirks_mode ? 1 : 0];
}

}  // namespace bulkhead::style
