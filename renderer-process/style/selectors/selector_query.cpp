#include "renderer-process/style/selectors/selector_query.h"

#include <algorithm>
#include <map>
#include <string>

#include "renderer-process/dom/shadow_root.h"
#include "renderer-process/style/selectors/selector_matcher.h"
#include "renderer-process/style/selectors/selector_parser.h"

namespace bulkhead::style {
namespace {

// More than an app has in constant use. Those that it builds from ids and indexes pass through.
constexpr std::size_t kMostCachedQueries = 256;
constexpr std::size_t kLongestCachedQuery = 2048;

// It is never destroyed, since the table of names may go first.
auto& cached_queries() {
  static auto* queries = new std::map<std::string, std::shared_ptr<const SelectorQuery>, std::less<>>;
  return *queries;
}

}  // namespace

std::shared_ptr<const SelectorQuery> SelectorQuery::get(std::string_view text) {
  auto& cache = cached_queries();
  if (const auto found = cache.find(text); found != cache.end()) return found->second;
  // A failure is kept too: jQuery tries each of its own selectors here first.
  std::optional<SelectorList> selectors = parse_selectors(text);
  std::shared_ptr<const SelectorQuery> query =
      selectors ? std::make_shared<SelectorQuery>(std::move(*selectors)) : nullptr;
  if (cache.size() == kMostCachedQueries) cache.clear();
  if (text.size() <= kLongestCachedQuery) cache.emplace(text, query);
  return query;
}

void SelectorQuery::clear_cache() {
  cached_queries().clear();
}

SelectorQuery::SelectorQuery(SelectorList selectors) : selectors_(std::move(selectors)) {
  if (!selectors_.has_one_selector()) return;
  bool is_subject = true;
  bool is_sibling = false;
  for (Compound compound = (*selectors_.begin()).subject();; compound = compound.next()) {
    const auto id = std::ranges::find(compound.parts(), SimpleSelector::Kind::id, &SimpleSelector::kind);
    if (id != compound.parts().end() && !is_sibling) {
      id_ = id->name;
      id_is_on_subject_ = is_subject;
      return;
    }
    if (compound.is_last()) return;
    is_subject = false;
    is_sibling = is_sibling_combinator(compound.combinator());
  }
}

bool SelectorQuery::matches(dom::Element& element) const {
  return SelectorMatcher(element).matches_any(selectors_, element);
}

dom::Element* SelectorQuery::closest(dom::Element& element) const {
  SelectorMatcher matcher(element);
  dom::Element* candidate = &element;
  while (candidate != nullptr && !matcher.matches_any(selectors_, *candidate)) {
    candidate = candidate->parent_element();
  }
  return candidate;
}

// Offers each match to `accept`, and gives the first that it accepts.
template <typename Accept>
dom::Element* SelectorQuery::search(dom::Node& root, const Accept& accept) const {
  SelectorMatcher matcher(root);
  const auto is_wanted = [&](dom::Element& element) {
    return matcher.matches_any(selectors_, element) && accept(element);
  };
  // An id that several elements share is no short cut: a template's copies often do, each searched on its
  // own.
  dom::ShadowRoot* tree = root.containing_shadow_root();
  const dom::ElementIndex& ids = tree != nullptr ? tree->ids() : root.document().ids();
  if (id_.empty() || !root.is_connected() || ids.count(id_) > 1 || root.document().is_in_quirks_mode)
    return root.find_descendant(is_wanted);

  dom::Element* holder = ids.find(id_);
  if (holder == nullptr) return nullptr;
  const bool is_inside_root = holder != &root && root.contains(holder);
  if (id_is_on_subject_) return is_inside_root && is_wanted(*holder) ? holder : nullptr;
  return is_inside_root ? holder->find_descendant(is_wanted) : root.find_descendant(is_wanted);
}

dom::Element* SelectorQuery::first(dom::Node& root) const {
  return search(root, [](dom::Element& /*match*/) { return true; });
}

std::vector<dom::Node*> SelectorQuery::all(dom::Node& root) const {
  std::vector<dom::Node*> found;
  search(root, [&](dom::Element& match) {
    found.push_back(&match);
    return false;
  });
  return found;
}

}  // namespace bulkhead::style
