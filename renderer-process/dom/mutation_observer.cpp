#include "renderer-process/dom/mutation_observer.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "renderer-process/dom/node_lists.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/dom/slot_element.h"
#include "renderer-process/js/convert.h"
#include "renderer-process/js/realm.h"
#include "renderer-process/js/runtime.h"

namespace bulkhead::dom {
namespace {

thread_local std::uint64_t observers_created = 0;
thread_local std::vector<js::Root<MutationObserver>> observers_to_notify;

struct SignalledSlots {
  ~SignalledSlots() { take(); }

  std::vector<js::Root<SlotElement>> take() {
    for (const js::Root<SlotElement>& slot : slots) {
      slot->is_signalled = false;
    }
    return std::exchange(slots, {});
  }

  std::vector<js::Root<SlotElement>> slots;
};

// The microtask that will notify owns them. A realm that cannot run scripts drops its microtasks, and the
// next change must then queue another.
thread_local std::weak_ptr<SignalledSlots> signalled_slots;

// Calls `visit` with each registration that covers `target`.
void for_each_registration(Node& target, const auto& visit) {
  if (!may_be_observed(target)) return;
  for (Node* node = &target; node != nullptr; node = node->parent()) {
    Node::RareData* data = node->rare_data_if_any();
    if (data == nullptr) continue;
    std::erase_if(data->registrations, [](const auto& each) { return !each.observer->is_current(each); });
    for (const MutationRegistration& registration : data->registrations) {
      if (node == &target || registration.options.subtree) visit(registration);
    }
  }
}

enum class Interest { none, change, change_and_old_value };

struct Recipient {
  js::Root<MutationObserver> observer;
  bool wants_old_value;
};

// An observer gets one record, however many of its registrations cover the target.
std::vector<Recipient> recipients(Node& target, const auto& interest_of) {
  std::vector<Recipient> found;
  for_each_registration(target, [&](const MutationRegistration& registration) {
    const Interest interest = interest_of(registration.options);
    if (interest == Interest::none) return;
    auto known = std::ranges::find_if(
        found, [&](const auto& each) { return each.observer.get() == registration.observer; });
    if (known == found.end()) known = found.insert(known, {registration.observer, false});
    known->wants_old_value |= interest == Interest::change_and_old_value;
  });
  return found;
}

Interest interest_if(bool observed, bool with_old_value = false) {
  if (!observed) return Interest::none;
  return with_old_value ? Interest::change_and_old_value : Interest::change;
}

js::Root<NodeList> list_of(const RootedNodes& nodes) {
  std::vector<Node*> items(nodes.size());
  std::ranges::transform(nodes, items.begin(), &js::Root<Node>::get);
  return js::make<NodeList>(std::move(items));
}

}  // namespace

void MutationRecord::trace(js::Tracer& tracer) const {
  tracer(change.target);
  tracer(change.added);
  tracer(change.removed);
  tracer(change.previous_sibling);
  tracer(change.next_sibling);
}

MutationObserver::MutationObserver(const js::Value& callback)
    : callback_(callback), age_rank_(++observers_created) {}

void MutationObserver::trace(js::Tracer& tracer) const {
  tracer(callback_);
  for (const MutationRecord* record : records_) {
    tracer(record);
  }
}

void MutationObserver::observe(Node& target, ObserverOptions options) {
  std::vector<MutationRegistration>& registrations = target.rare_data().registrations;
  std::erase_if(registrations, [&](const MutationRegistration& each) { return each.observer == this; });
  registrations.push_back({this, std::move(options), generation_});
}

void MutationObserver::disconnect() {
  ++generation_;
  records_.clear();
}

std::vector<js::Root<MutationRecord>> MutationObserver::take_records() {
  const std::vector<MutationRecord*> records = std::exchange(records_, {});
  return {records.begin(), records.end()};
}

bool MutationObserver::is_current(const MutationRegistration& registration) const {
  return registration.generation == generation_ && registration.only_in_batch.value_or(batch_) == batch_;
}

MutationRegistration MutationObserver::for_removed_subtree(MutationRegistration registration) {
  schedule_notification();
  registration.only_in_batch = batch_;
  return registration;
}

void MutationObserver::enqueue(MutationRecord::Change change) {
  const js::Root<MutationRecord> record = js::make<MutationRecord>(std::move(change));
  records_.push_back(record.get());
  schedule_notification();
}

void MutationObserver::schedule_notification() {
  notify_all_soon();
  if (!std::exchange(is_scheduled_, true)) observers_to_notify.emplace_back(this);
}

void MutationObserver::notify_all_soon() {
  if (!signalled_slots.expired()) return;
  const auto slots = std::make_shared<SignalledSlots>();
  signalled_slots = slots;
  js::queue_microtask("MutationObserver", [slots] { notify_all(); });
}

void signal_slot_change(SlotElement& slot) {
  MutationObserver::notify_all_soon();
  if (!std::exchange(slot.is_signalled, true)) signalled_slots.lock()->slots.emplace_back(slot);
}

// https://dom.spec.whatwg.org/#notify-mutation-observers. Like Chromium, we go from the oldest observer.
void MutationObserver::notify_all() {
  std::vector<js::Root<MutationObserver>> observers = std::exchange(observers_to_notify, {});
  const std::vector<js::Root<SlotElement>> slots = std::exchange(signalled_slots, {}).lock()->take();
  std::ranges::sort(observers, {}, [](const auto& observer) { return observer->age_rank_; });
  for (const js::Root<MutationObserver>& observer : observers) {
    observer->is_scheduled_ = false;
    ++observer->batch_;
    const std::vector<js::Root<MutationRecord>> records = observer->take_records();
    if (records.empty()) continue;
    const js::RealmScope realm(*observer);
    js::run_script(
        [&] { observer->callback_.get().call(observer.value(), {js::to_js(records), observer.value()}); });
  }
  for (const js::Root<SlotElement>& slot : slots) {
    const js::RealmScope realm(*slot);
    slot->fire("slotchange", {.bubbles = true});
  }
}

bool may_be_observed(const Node& /*node*/) {
  return observers_created != 0;
}

void record_children_mutation(Node& parent, const RootedNodes& added, const RootedNodes& removed,
                              Node* previous, Node* next) {
  const js::Root<Node> keep_previous(previous);
  const auto interest = [](const ObserverOptions& options) { return interest_if(options.child_list); };
  for (const Recipient& recipient : recipients(parent, interest)) {
    const js::Root<NodeList> added_list = list_of(added);
    const js::Root<NodeList> removed_list = list_of(removed);
    recipient.observer->enqueue({"childList", &parent, added_list.get(), removed_list.get(), previous, next});
  }
}

void record_attribute_mutation(Node& element, const Attribute& attribute, const Name* old_value) {
  const auto interest = [&](const ObserverOptions& options) {
    const auto& filter = options.attribute_filter;
    const bool passes_filter =
        !filter || (attribute.namespace_uri.empty() &&
                    std::ranges::find(*filter, attribute.name.view()) != filter->end());
    return interest_if(options.attributes && passes_filter, options.attribute_old_value);
  };
  for (const Recipient& recipient : recipients(element, interest)) {
    MutationRecord::Change change{.type = "attributes", .target = &element};
    change.attribute_name = attribute.local_name();
    if (!attribute.namespace_uri.empty()) change.attribute_namespace = attribute.namespace_uri.view();
    if (recipient.wants_old_value && old_value != nullptr) change.old_value = old_value->view();
    recipient.observer->enqueue(std::move(change));
  }
}

void record_text_mutation(Node& node, std::string_view old_data) {
  const auto interest = [](const ObserverOptions& options) {
    return interest_if(options.character_data, options.character_data_old_value);
  };
  for (const Recipient& recipient : recipients(node, interest)) {
    recipient.observer->enqueue(
        {.type = "characterData",
         .target = &node,
         .old_value = recipient.wants_old_value ? std::optional<std::string>(old_data) : std::nullopt});
  }
}

// https://dom.spec.whatwg.org/#transient-registered-observer
void keep_observing_removed(Node& node) {
  for_each_registration(*node.parent(), [&](const MutationRegistration& registration) {
    if (!registration.options.subtree) return;
    node.rare_data().registrations.push_back(registration.observer->for_removed_subtree(registration));
  });
}

}  // namespace bulkhead::dom
