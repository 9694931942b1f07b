#include "renderer-process/style/sheets/style_sheet.h"

#include <algorithm>

namespace bulkhead::style {
namespace {

StyleSheet::Revision latest_revision = 0;

}  // namespace

StyleSheet::StyleSheet(Ref<const SharedSheet> shared)
    : shared_(std::move(shared)), revision_(++latest_revision) {}

void StyleSheet::insert_rule(std::size_t index, RuleRef rule) {
  Rules& rules = edits_ ? edits_->rules : rules_to_edit();
  rules.insert(rules.begin() + static_cast<std::ptrdiff_t>(index), rule);
  edits_->insertions.push_back({index, std::move(rule)});
  edits_->last_change = ++latest_revision;
}

Rules& StyleSheet::rules_to_edit() {
  if (!edits_) edits_ = std::make_unique<Edits>(Edits{shared_->rules()});
  edits_->insertions.clear();
  revision_ = ++latest_revision;
  return edits_->rules;
}

StyleSheet::Revision StyleSheet::revision() const {
  Revision latest = revision_;
  for (const Import& import : imports) {
    const StyleSheet& imported = *import.sheet;
    latest = std::max({latest, imported.revision(), imported.edits_ ? imported.edits_->last_change : 0});
  }
  return latest;
}

std::span<const StyleSheet::Insertion> StyleSheet::insertions() const {
  return edits_ ? std::span<const Insertion>(edits_->insertions) : std::span<const Insertion>();
}

}  // namespace bulkhead::style
