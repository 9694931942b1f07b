// Batches of changes to a tree, reported in a microtask: https://dom.spec.whatwg.org/#mutation-observers
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "renderer-process/dom/attribute.h"
#include "renderer-process/dom/node.h"

namespace bulkhead::dom {

class MutationObserver;
class SlotElement;

using RootedNodes = std::vector<js::Root<Node>>;

struct ObserverOptions {
  bool child_list = false;
  bool attributes = false;
  bool character_data = false;
  bool subtree = false;
  bool attribute_old_value = false;
  bool character_data_old_value = false;
  std::optional<std::vector<std::string>> attribute_filter;
};

// A node holds these, and through them its observers. An observer does not hold its nodes, so that watching a
// node does not keep it alive: it ends registrations by moving on to a new generation.
struct MutationRegistration {
  MutationObserver* observer;
  ObserverOptions options;
  std::uint64_t generation;
  std::optional<std::uint64_t> only_in_batch;  // Set for a subtree that was removed from an observed node.
};

class MutationRecord final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("MutationRecord", nullptr)

  struct Change {
    std::string_view type;
    Node* target = nullptr;
    js::Cell* added = nullptr;  // NodeLists, or null where there is none.
    js::Cell* removed = nullptr;
    Node* previous_sibling = nullptr;
    Node* next_sibling = nullptr;
    std::optional<std::string> attribute_name;
    std::optional<std::string> attribute_namespace;
    std::optional<std::string> old_value;
  };

  explicit MutationRecord(Change recorded) : change(std::move(recorded)) {}

  void trace(js::Tracer& tracer) const override;

  Change change;
};

class MutationObserver final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("MutationObserver", nullptr)

  explicit MutationObserver(const js::Value& callback);

  void trace(js::Tracer& tracer) const override;

  void observe(Node& target, ObserverOptions options);
  void disconnect();
  std::vector<js::Root<MutationRecord>> take_records();

  bool is_current(const MutationRegistration& registration) const;
  MutationRegistration for_removed_subtree(MutationRegistration registration);
  void enqueue(MutationRecord::Change change);

 private:
  friend void signal_slot_change(SlotElement& slot);

  static void notify_all_soon();
  static void notify_all();
  void schedule_notification();

  js::Traced callback_;
  std::vector<MutationRecord*> records_;
  std::uint64_t age_rank_;
  std::uint64_t generation_ = 0;
  std::uint64_t batch_ = 0;
  bool is_scheduled_ = false;
};

// False if nothing can be observing `node`, which spares the work of describing a change.
bool may_be_observed(const Node& node);

// The tree calls these as it changes. They run no script.
void record_children_mutation(Node& parent, const RootedNodes& added, const RootedNodes& removed,
                              Node* previous, Node* next);
void record_attribute_mutation(Node& element, const Attribute& attribute, const Name* old_value);
void record_text_mutation(Node& node, std::string_view old_data);
void keep_observing_removed(Node& node);

// Has `slotchange` fired once the observers have been notified:
// https://dom.spec.whatwg.org/#signal-a-slot-change
void signal_slot_change(SlotElement& slot);

}  // namespace bulkhead::dom
