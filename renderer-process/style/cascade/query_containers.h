// The elements that @container rules and the `cq` units can ask about, as the latest layout left them:
// https://drafts.csswg.org/css-conditional-5/#container-queries. For the main thread.
//
// Style needs a container's size, and layout needs style. So the two take turns until no container changes,
// which takes a turn for each level of nested containers: a container's size never depends on its contents.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "renderer-process/dom/element.h"
#include "renderer-process/style/cascade/active_rules.h"
#include "renderer-process/style/selectors/pseudo_element.h"

namespace bulkhead::style {

class QueryContainers {
 public:
  struct Measurement {
    const ComputedStyle& style;
    std::optional<Size> content_size;  // Nothing if the element has no box that can be contained.
  };
  using Measure = std::function<Measurement(dom::Element& container)>;

  struct Changes {
    std::vector<dom::Element*> containers;
    bool has_new_container = false;
  };

  bool empty() const { return containers_.empty(); }

  // It answers no query until it has been measured.
  void add(dom::Element& element) { containers_.try_emplace(&element, Container{&element}); }
  void forget(const dom::Element& element) { containers_.erase(&element); }

  Changes measure(const Measure& measure, float root_font_size);

  // Whether the query holds for that part of the element, and so do the queries around it.
  bool matches(std::span<const ContainerQuery> queries, ContainerQuery::Number number,
               const dom::Element& element, Pseudo pseudo) const;

  // Nothing if the part is in no container.
  std::optional<Size> size_for_units(const dom::Element& element, Pseudo pseudo, Size viewport) const;

 private:
  struct Container {
    bool operator==(const Container&) const = default;

    dom::Element* element;
    bool is_measured = false;
    ContainerType type = ContainerType::normal;
    List<std::string> names;
    std::optional<Size> size;  // Its height is zero unless the type is `size`.
    float font_size = 0;
    float root_font_size = 0;
  };

  const Container* nearest(const dom::Element& element, Pseudo pseudo, std::string_view name,
                           bool needs_height) const;

  std::unordered_map<const dom::Element*, Container> containers_;
};

}  // namespace bulkhead::style
