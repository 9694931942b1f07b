#include "renderer-process/dom/forms/radio_groups.h"

#include "renderer-process/dom/document.h"
#include "renderer-process/dom/forms/form_element.h"
#include "renderer-process/dom/forms/input_element.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/dom/shadow_root.h"

namespace bulkhead::dom {

RadioGroups& RadioGroups::of(Document& document) {
  return view_of<RadioGroups>(document, View::radio_groups);
}

RadioGroup& RadioGroups::add(InputElement& radio) {
  RadioGroup* group = &with_distant_form_;
  if (!radio.has_distant_form()) {
    const Node* form = radio.form();
    const RadioGroup::Key key(form != nullptr ? form : radio.containing_shadow_root(),
                              *radio.attribute("name"_name));
    group = &groups_[key];
    group->key = key;
  }
  group->radios.insert(&radio);
  if (radio.checked()) group->checked.insert(&radio);
  if (radio.has_attribute("required"_name)) group->required.insert(&radio);
  return *group;
}

void RadioGroups::remove(InputElement& radio, RadioGroup& group) {
  group.radios.erase(&radio);
  group.checked.erase(&radio);
  group.required.erase(&radio);
  if (group.radios.empty() && &group != &with_distant_form_) groups_.erase(RadioGroup::Key(group.key));
}

}  // namespace bulkhead::dom
