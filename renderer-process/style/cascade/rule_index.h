// The style rules that are in force, filed by the id, class or tag that they need, so that an element is
// tested against few of them. For the main thread.
#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "renderer-process/style/cascade/cascade.h"
#include "renderer-process/style/cascade/style_sheet.h"

namespace bulkhead::style {

// For each styled part of an element.
using MatchedBlocks = std::array<RankedBlocks, kStyledParts.size()>;

class RuleIndex {
 public:
  void add(const Rules& sheet, Size viewport) { add(sheet, viewport, {}); }

  MatchedBlocks match(dom::Element& element, NotesOf notes_of) const;
  const Rule* keyframes_named(const std::string& name) const;

 private:
  // A layer's place is that of its first mention, within that of the layer around it.
  using LayerPath = std::vector<std::size_t>;

  struct Entry {
    std::shared_ptr<const Rule> rule;
    const ComplexSelector* selector;
    LayerPath layer;
    Specificity specificity;
    std::size_t order;
  };

  using Buckets = std::unordered_map<std::string, std::vector<Entry>>;

  void add(const Rules& rules, Size viewport, const LayerPath& layer);
  LayerPath enter_layer(LayerPath outer, const std::string& name);
  std::vector<Entry>& bucket_for(const ComplexSelector& selector);

  Buckets by_id_;
  Buckets by_class_;
  Buckets by_tag_;
  std::vector<Entry> others_;
  std::size_t entry_count_ = 0;
  std::map<std::pair<LayerPath, std::string>, std::size_t> layers_;
  std::map<std::string, std::shared_ptr<const Rule>> keyframes_;
};

// The browser's own rules, from default_style.css and, for a page without a doctype, quirks_style.css.
const RuleIndex& default_rules(bool is_in_quirks_mode);

}  // namespace bulkhead::style
