// A renderer's record of one frame, whether its document is here or in another process.
// https://html.spec.whatwg.org/multipage/document-sequences.html#navigable
//
// Its wrapper is the frame's WindowProxy, so a script's reference to it lasts through every navigation and
// every change of process. It belongs to the main thread; FrameRegistry keeps its fields true.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ipc/messages/page.h"
#include "renderer-process/dom/element.h"
#include "renderer-process/js/guarded_wrapper.h"

namespace bulkhead::web {

class Window;

class Frame final : public js::Cell, private js::GuardedBehaviour {
 public:
  BULKHEAD_INTERFACE("WindowProxy", nullptr)

  Frame(FrameId frame_id, GroupId frame_group) : id(frame_id), group(frame_group) {}

  void trace(js::Tracer& tracer) const override;
  js::GuardedBehaviour* guarded_behaviour() override { return this; }

  Frame& root();
  bool contains(const Frame& other) const;  // A frame contains itself.
  std::size_t depth() const;

  // It and its descendants, parents first.
  std::vector<js::Root<Frame>> subtree();

  // Both are empty for a document in another process. A script file has an id and no window.
  void set_document(DocumentId new_document, Window* new_window);

  Frame* child_named(std::string_view child_name) const;
  Frame* child_owned_by(const dom::Element& iframe) const;
  bool has_loading_child() const;

  // Its window, if that is in this process and has the origin of the current realm.
  Window* accessible_window() const;

  // As scripts see them.
  std::vector<Frame*> children_for_script()
      const;  // Without those in shadow trees, if this process can tell.
  Frame* top_for_script() { return is_removed ? nullptr : &root(); }
  Frame* parent_for_script() { return is_removed || parent != nullptr ? parent : this; }
  Frame* opener_for_script() const { return opener != nullptr && !opener->is_removed ? opener : nullptr; }
  bool is_closed() const { return is_removed || is_closing; }

  const FrameId id;
  const GroupId group;
  std::string name;
  Frame* parent = nullptr;
  Frame* opener = nullptr;
  std::vector<Frame*> children;

  DocumentId document;            // None if it is in another process.
  Window* window = nullptr;       // Of that document. A removed frame keeps its last.
  dom::Element* owner = nullptr;  // Its <iframe>, if that is in this process.

  bool is_loading = false;  // Its parent's load event waits for it.
  bool has_had_opener = false;
  bool is_closing = false;
  bool is_removed = false;

 private:
  js::Cell* target() override;
  std::size_t length() override { return children_for_script().size(); }
  js::Value indexed_item(std::size_t index) override { return js::Value::of(children_for_script()[index]); }
  std::vector<std::string> cross_origin_names() override;
  std::optional<js::Value> cross_origin_get(const std::string& property) override;
  bool cross_origin_set(const std::string& property, const js::Value& value) override;

  js::Cell* cross_origin_location_ = nullptr;
};

}  // namespace bulkhead::web
