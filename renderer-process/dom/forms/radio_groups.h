// A document's connected radio buttons, by group, so that checking one need not search the document.
// https://html.spec.whatwg.org/multipage/input.html#radio-button-group
#pragma once

#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "renderer-process/dom/element.h"

namespace bulkhead::dom {

class InputElement;

struct RadioGroup {
  using Key = std::pair<const Node*, Name>;  // The form, or else the shadow root if any, and the name.

  Key key;
  std::unordered_set<InputElement*> radios;
  std::unordered_set<InputElement*> checked;
  std::unordered_set<InputElement*> required;
};

// It traces nothing: a radio button leaves its group when it leaves the document.
class RadioGroups final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("RadioGroups", nullptr)

  static RadioGroups& of(Document& document);

  RadioGroup& add(InputElement& radio);
  void remove(InputElement& radio, RadioGroup& group);

  // False while any radio button has a distant form, since such a button can change its group unannounced.
  bool is_reliable() const { return with_distant_form_.radios.empty(); }

 private:
  struct KeyHash {
    std::size_t operator()(const RadioGroup::Key& key) const {
      return std::hash<const Node*>()(key.first) ^ key.second.hash();
    }
  };

  std::unordered_map<RadioGroup::Key, RadioGroup, KeyHash> groups_;
  RadioGroup with_distant_form_;
};

}  // namespace bulkhead::dom
