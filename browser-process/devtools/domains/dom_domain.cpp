// DOM: only as much as takes a node from one world to another, and finds an <iframe>'s frame.

#include "browser-process/devtools/domains/domain.h"
#include "browser-process/devtools/remote_objects.h"

namespace bulkhead::devtools {
namespace {

// A backend node id is its document's main context, and then the renderer's number for the node.
constexpr std::int64_t kNodesPerDocument = std::int64_t{1} << 32;

class DomDomain final : public PageDomainBase {
 public:
  explicit DomDomain(Session& session) : PageDomainBase(session) {
    on("DOM.describeNode", &DomDomain::describe_node);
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
          .add("backendNodeId", document * kNodesPerDocument + static_cast<std::uint32_t>(node.id.value))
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
