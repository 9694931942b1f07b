// The objects and nodes of one document that DevTools clients refer to by number. It belongs to the main
// thread. What a client asks wrongly is thrown as an Error, in the protocol's usual words.
#pragma once

#include <deque>
#include <map>
#include <string>

#include "common/result.h"
#include "ipc/messages/inspector.h"
#include "renderer-process/dom/node.h"

namespace bulkhead::web {

// The whole value as JSON, with no reference to it.
msg::RemoteObject copy_of(const js::Value& value);

Error result_is_too_large();

class RemoteObjects {
 public:
  void trace(js::Tracer& tracer) const;

  // A primitive is copied. Anything else is kept until it is released.
  msg::RemoteObject expose(const js::Value& value, const std::string& group);
  // For what the page logs or throws. A client need not release these, so only the newest are kept.
  msg::RemoteObject expose_unasked(const js::Value& value);

  js::Value find(msg::RemoteObjectId id) const;
  msg::PropertyList properties_of(msg::RemoteObjectId id, bool own_only);

  void release(msg::RemoteObjectId id) { objects_.erase(id); }
  void release_group(const std::string& group);
  void release_all();

  // A node has one id in all worlds.
  msg::RemoteNodeId id_of(dom::Node& node);
  dom::Node& node_with(msg::RemoteNodeId id) const;

 private:
  struct Kept {
    js::Traced value;
    std::string group;
  };

  void forget_unreachable_nodes();

  std::map<msg::RemoteObjectId, Kept> objects_;
  std::deque<msg::RemoteObjectId> unasked_;
  IdMinter<msg::RemoteObjectId> object_ids_;

  std::map<dom::Node*, msg::RemoteNodeId> node_ids_;
  std::map<msg::RemoteNodeId, dom::Node*> nodes_;
  IdMinter<msg::RemoteNodeId> node_id_minter_;
  std::size_t nodes_after_last_sweep_ = 0;
};

}  // namespace bulkhead::web
