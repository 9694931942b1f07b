// querySelector() and its relatives: https://dom.spec.whatwg.org/#selectors. For the main thread.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "renderer-process/dom/element.h"
#include "renderer-process/style/selectors/selector.h"

namespace bulkhead::style {

class SelectorQuery {
 public:
  // Null if the text is not a valid selector list. Scripts use the same few again and again, so recent ones
  // are kept.
  static std::shared_ptr<const SelectorQuery> get(std::string_view text);
  static void clear_cache();

  explicit SelectorQuery(SelectorList selectors);

  bool matches(dom::Element& element) const;
  dom::Element* closest(dom::Element& element) const;

  // Among the descendants of `root`, in tree order.
  dom::Element* first(dom::Node& root) const;
  std::vector<dom::Node*> all(dom::Node& root) const;

 private:
  template <typename Accept>
  dom::Element* search(dom::Node& root, const Accept& accept) const;

  SelectorList selectors_;

  // An id that every match must have, or else must be inside. Empty if there is none.
  dom::Name id_;
  bool id_is_on_subject_ = false;
};

}  // namespace bulkhead::style
