#include "renderer-process/web/leaves/editing/edit.h"

#include <algorithm>
#include <memory>

#include "renderer-process/dom/editability.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/live_nodes.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/dom/utf16.h"
#include "renderer-process/js/exception.h"
#include "renderer-process/style/element_data.h"

namespace bulkhead::web::editing {
namespace {

// As in Chromium. Older edits can no longer be undone.
constexpr std::size_t kMostUndoSteps = 1000;

BoundaryPoint clamped(const BoundaryPoint& point) {
  return {point.node, std::min(point.offset, BoundaryPoint::end_of(*point.node).offset)};
}

}  // namespace

// Scripts may have changed the tree since the opposite change was made, so nothing is taken for granted.
void Change::apply() {
  if (kind == Kind::move) {
    const js::Root<dom::Node> to = std::exchange(parent, node->parent());
    const js::Root<dom::Node> before = std::exchange(next, node->next_sibling());
    if (!to) return dom::remove(*node);
    if (!node->contains(to.get()))
      dom::insert_before(*to, *node, before && before->parent() == to.get() ? before.get() : nullptr);
  } else if (kind == Kind::text) {
    auto& data = static_cast<dom::Text&>(*node);
    offset = std::min(offset, data.length());
    const std::string replacement = *std::exchange(text, data.substring(offset, count));
    data.replace_data(offset, std::exchange(count, dom::utf16_length(replacement)), replacement);
  } else {
    dom::Element& element = *node->as_element();
    const dom::Name* old = element.attribute(attribute);
    const std::optional<std::string> value =
        std::exchange(text, old == nullptr ? std::nullopt : std::optional(std::string(*old)));
    value ? element.set_attribute(attribute, *value) : element.remove_attribute(attribute);
  }
}

void Change::trace(js::Tracer& tracer) const {
  tracer(node);
  tracer(parent);
  tracer(next);
}

void EditHistory::trace(js::Tracer& tracer) const {
  Supplement::trace(tracer);
  for (const std::deque<Entry>* stack : {&done_, &undone_}) {
    for (const Entry& entry : *stack) {
      tracer(entry.host);
      tracer(entry.anchor.node);
      tracer(entry.focus.node);
      for (const Change& change : entry.changes) {
        change.trace(tracer);
      }
    }
  }
}

dom::Element* EditHistory::host_to_revert(bool is_undo) const {
  const std::deque<Entry>& stack = is_undo ? done_ : undone_;
  return stack.empty() || !stack.back().host->is_connected() ? nullptr : stack.back().host;
}

void EditHistory::revert(bool is_undo) {
  std::deque<Entry>& from = is_undo ? done_ : undone_;
  Entry& entry = (is_undo ? undone_ : done_).emplace_back(std::move(from.back()));
  from.pop_back();
  Selection& selection = Selection::of(scope());
  const js::Root<dom::StaticRange> restored = js::make<dom::StaticRange>(entry.anchor, entry.focus);
  if (selection.range() != nullptr)
    std::tie(entry.anchor, entry.focus) = std::pair(selection.anchor(), selection.focus());
  std::ranges::reverse(entry.changes);

  // No listener may start another edit meanwhile, however this ends.
  is_editing_ = true;
  const std::unique_ptr<bool, void (*)(bool*)> reset(&is_editing_, [](bool* flag) { *flag = false; });
  for (Change& change : entry.changes) {
    change.apply();
  }
  selection.select(clamped(restored->start()), clamped(restored->end()));
}

Edit::Edit(Selection& selection, bool is_typing)
    : selection_(selection),
      history_(EditHistory::of(selection.scope())),
      host_(selection.editing_host()),
      outer_observer_(std::exchange(dom::dispatch_observer, static_cast<dom::DispatchObserver*>(this))),
      is_typing_(is_typing) {
  history_.is_editing_ = true;
  has_own_entry_ = !(is_typing && selection.continues_typing && history_.host_to_revert(true) == host_.get());
  if (has_own_entry_) history_.done_.push_back({host_.get(), {}, selection.anchor(), selection.focus()});
}

Edit::~Edit() {
  dom::dispatch_observer = outer_observer_;
  history_.is_editing_ = false;
  if (!has_changes_) {
    if (has_own_entry_) history_.done_.pop_back();
    return;
  }
  selection_.continues_typing = is_typing_;
  history_.undone_.clear();
  if (history_.done_.size() > kMostUndoSteps) history_.done_.pop_front();
}

bool Edit::is_plain_text() const {
  return dom::editability_in_attribute(*host_) == dom::Editability::plain_text;
}

void Edit::around_listener(const dom::Event& event, const std::function<void()>& call) {
  outer_observer_ != nullptr ? outer_observer_->around_listener(event, call) : call();
  was_disturbed_ = true;
}

void Edit::make(Change change) {
  has_changes_ = true;
  history_.done_.back().changes.emplace_back(std::move(change)).apply();
  if (was_disturbed_) throw js::dom_exception("InvalidStateError", "a listener ran in the middle of an edit");
}

dom::Element& Edit::create(const dom::Name& tag) {
  return *created_.emplace_back(dom::create_element(host_->document(), tag))->as_element();
}

dom::Text& Edit::create_text(std::string_view data) {
  return static_cast<dom::Text&>(*created_.emplace_back(js::make<dom::Text>(host_->document(), data)));
}

void Edit::insert(dom::Node& node, dom::Node& parent, dom::Node* next) {
  make({.kind = Change::Kind::move, .node = &node, .parent = &parent, .next = next});
}

void Edit::insert_at(const BoundaryPoint& point, dom::Node& node) {
  dom::Node& parent = point.node->is_container() ? *point.node : *point.node->parent();
  insert(node, parent, split_up_to(point, parent));
}

void Edit::remove(dom::Node& node) {
  make({.kind = Change::Kind::move, .node = &node});
}

void Edit::replace_text(dom::Text& text, std::uint32_t offset, std::uint32_t count,
                        std::string_view replacement) {
  if (text.substring(offset, count) == replacement) return;
  make({.kind = Change::Kind::text,
        .node = &text,
        .offset = offset,
        .count = count,
        .text = std::string(replacement)});
}

void Edit::set_attribute(dom::Element& element, const dom::Name& name, std::optional<std::string> value) {
  make({.kind = Change::Kind::attribute, .node = &element, .attribute = name, .text = std::move(value)});
}

void Edit::set_style(dom::Element& element, std::string_view property, std::string_view value) {
  style::DeclarationBlock declarations;
  declarations.add_all(element.attribute_or_empty("style"_name));
  if (!(value.empty() ? declarations.remove(property) : declarations.set(property, style::tokenize(value))))
    return;
  const std::string text = declarations.text();
  set_attribute(element, "style"_name, text.empty() ? std::nullopt : std::optional(text));
}

void Edit::move_siblings(dom::Node* first, const dom::Node* end, dom::Node& parent, dom::Node* next) {
  while (first != nullptr && first != end) {
    insert(*std::exchange(first, first->next_sibling()), parent, next);
  }
}

void Edit::unwrap(dom::Element& element) {
  move_siblings(element.first_child(), nullptr, *element.parent(), &element);
  remove(element);
}

dom::Element& Edit::rename(dom::Element& element, const dom::Name& tag) {
  dom::Element& renamed = create(tag);
  if (const dom::Name* style = element.style_attribute()) renamed.set_attribute("style"_name, *style);
  insert(renamed, *element.parent(), &element);
  move_siblings(element.first_child(), nullptr, renamed, nullptr);
  remove(element);
  return renamed;
}

dom::Node* Edit::split_up_to(const BoundaryPoint& point, dom::Node& ancestor) {
  if (!ancestor.contains(point.node))
    throw js::dom_exception("InvalidStateError", "the markup is too tangled to edit");
  dom::Node* parent = point.node;
  dom::Node* next = nullptr;
  if (auto* text = js::as<dom::Text>(point.node)) {
    parent = text->parent();
    next = point.offset == 0 ? text : text->next_sibling();
    if (point.offset > 0 && point.offset < text->length()) {
      dom::Text& rest = create_text(text->substring(point.offset, dom::kToTheEnd));
      insert(rest, *parent, std::exchange(next, &rest));
      replace_text(*text, point.offset, dom::kToTheEnd, "");
    }
  } else {
    next = dom::child_at(*parent, point.offset);
  }
  for (; parent != &ancestor; parent = parent->parent()) {
    if (next == nullptr || next == parent->first_child()) {
      next = next == nullptr ? parent->next_sibling() : parent;
      continue;
    }
    dom::Element& rest = *created_.emplace_back(parent->shallow_clone(parent->document()))->as_element();
    rest.remove_attribute("id"_name);
    insert(rest, *parent->parent(), parent->next_sibling());
    move_siblings(std::exchange(next, &rest), nullptr, rest, nullptr);
  }
  return next;
}

}  // namespace bulkhead::web::editing
