// DOM: only as much as takes a node from one world to another, and between an <iframe> and its frame.

#include "browser-process/devtools/domains/domains.h"
#include "browser-process/devtools/sessions/remote_objects.h"

namespace bulkhead::devtools {
namespace {

// A backend node id is its document's main context, and then the renderer's number for the node.
constexpr std::int64_t kNodesPerDocument = std::int64_t{1} << 32;

std::int64_t backend_node_id(ContextId document, const msg::NodeDescription& node) {
  return document * kNodesPerDocument + static_cast<std::uint32_t>(node.id.value);
}

class DomDomain final : public PageDomainBase {
 public:
  explicit DomDomain(Session& session) : PageDomainBase(session) {
    on("DOM.describeNode", &DomDomain::describe_node);
    on("DOM.getFrameOwner", &DomDomain::get_frame_owner);
    on("DOM.resolveNode", &DomDomain::resolve_node);
  }

 private:
  void describe_node(const Params& params, const Responder& responder) {
    const ObjectReference reference = ObjectReference::parse(params.text("objectId"));
    const ExecutionContext context = page().context_with(reference.context);
    // The page holds this until the answer comes, and so outlives it.
    const auto describe = [&page = page(), document = page().context_in(context.frame, "").id](
                              const msg::NodeDescription& node) {
      JsonObject json;
      json.add("nodeId", 0)
          .add("backendNodeId", backend_node_id(document, node))
          .add("nodeType", node.type)
          .add("nodeName", node.name)
          .add("localName", node.local_name)
          .add("nodeValue", node.value)
          .add("childNodeCount", node.child_count);
      for (const InspectedFrame* frame :
           node.content_frame ? page.frames() : std::vector<InspectedFrame*>()) {
        if (frame->frame.id() == node.content_frame) json.add("frameId", frame->id);
      }
      return JsonObject().add("node", json);
    };
    page().ask(context, msg::DescribeNode{reference.object},
               expecting<msg::NodeDescription>(responder, describe));
  }

  void get_frame_owner(const Params& params, const Responder& responder) {
    const Frame& child = page().frame_with(params.text("frameId")).frame;
    InspectedFrame* parent = child.parent() == nullptr ? nullptr : page().find(*child.parent());
    if (parent == nullptr) throw ProtocolError{"Frame with the given id does not belong to the target."};
    const ExecutionContext context = page().context_in(*parent, "");
    page().ask(
        context, msg::DescribeFrameOwner{child.id()},
        expecting<msg::NodeDescription>(responder, [id = context.id](const msg::NodeDescription& node) {
          return JsonObject().add("backendNodeId", backend_node_id(id, node));
        }));
  }

  void resolve_node(const Params& params, const Responder& responder) {
    const std::int64_t node = params.integer("backendNodeId");
    const ContextId document = node / kNodesPerDocument;
    const ExecutionContext context = page().context_with(params.integer("executionContextId", document));
    if (page().context_in(context.frame, "").id != document)
      throw ProtocolError{"Node with given id does not belong to the document"};
    const msg::ResolveNode question{{static_cast<std::uint32_t>(node)}, params.text("objectGroup", "")};
    page().ask(context, question,
               expecting<msg::RemoteObject>(responder, [id = context.id](const msg::RemoteObject& object) {
                 return JsonObject().add("object", to_json(object, id));
               }));
  }
};

}  // namespace

std::unique_ptr<Domain> make_dom_domain(Session& session) {
  return std::make_unique<DomDomain>(session);
}

}  // namespace bulkhead::devtools
