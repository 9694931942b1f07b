#include "renderer-process/dom/mutation_observer.h"
#include "renderer-process/dom/node_lists.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/dom/bindings.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

using dom::MutationObserver;
using dom::MutationRecord;

struct MutationObserverInit {
  bool child_list = false;
  std::optional<bool> attributes;
  std::optional<bool> character_data;
  bool subtree = false;
  std::optional<bool> attribute_old_value;
  std::optional<bool> character_data_old_value;
  std::optional<std::vector<std::string>> attribute_filter;

  void declare(js::Members& members) {
    members({{"childList", child_list},
             {"attributes", attributes},
             {"characterData", character_data},
             {"subtree", subtree},
             {"attributeOldValue", attribute_old_value},
             {"characterDataOldValue", character_data_old_value},
             {"attributeFilter", attribute_filter}});
  }
};

// https://dom.spec.whatwg.org/#dom-mutationobserver-observe
dom::ObserverOptions observer_options(const MutationObserverInit& init) {
  dom::ObserverOptions options{
      .child_list = init.child_list,
      .attributes =
          init.attributes.value_or(init.attribute_old_value.has_value() || init.attribute_filter.has_value()),
      .character_data = init.character_data.value_or(init.character_data_old_value.has_value()),
      .subtree = init.subtree,
      .attribute_old_value = init.attribute_old_value.value_or(false),
      .character_data_old_value = init.character_data_old_value.value_or(false),
      .attribute_filter = init.attribute_filter};
  if (!options.child_list && !options.attributes && !options.character_data) {
    throw js::type_error("one of 'childList', 'attributes' and 'characterData' must be true");
  }
  if ((!options.attributes && (options.attribute_old_value || options.attribute_filter)) ||
      (!options.character_data && options.character_data_old_value)) {
    throw js::type_error("an option refines a kind of change that is not observed");
  }
  return options;
}

js::Cell* list_or_empty(js::Cell*& list) {
  if (list == nullptr) list = js::make<dom::NodeList>().get();
  return list;
}

}  // namespace

void bind_mutation_observer() {
  js::Binder<MutationObserver>(kWindow)
      .constructor([](const js::Callback& callback) { return js::make<MutationObserver>(callback); })
      .method("observe",
              [](MutationObserver& observer, dom::Node& target, const MutationObserverInit& options) {
                observer.observe(target, observer_options(options));
              })
      .method("disconnect", &MutationObserver::disconnect)
      .method("takeRecords", &MutationObserver::take_records);

  js::Binder<MutationRecord>(kWindow)
      .getter("type", [](MutationRecord& record) { return record.change.type; })
      .getter("target", [](MutationRecord& record) { return record.change.target; })
      .getter("addedNodes", [](MutationRecord& record) { return list_or_empty(record.change.added); })
      .getter("removedNodes", [](MutationRecord& record) { return list_or_empty(record.change.removed); })
      .getter("previousSibling", [](MutationRecord& record) { return record.change.previous_sibling; })
      .getter("nextSibling", [](MutationRecord& record) { return record.change.next_sibling; })
      .getter("attributeName", [](MutationRecord& record) { return record.change.attribute_name; })
      .getter("attributeNamespace", [](MutationRecord& record) { return record.change.attribute_namespace; })
      .getter("oldValue", [](MutationRecord& record) { return record.change.old_value; });
}

}  // namespace bulkhead::web
