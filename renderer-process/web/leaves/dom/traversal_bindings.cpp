// TreeWalker, NodeIterator and NodeFilter.

#include "renderer-process/dom/document.h"
#include "renderer-process/dom/traversal.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/dom/bindings.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

using dom::NodeIterator;
using dom::Traversal;
using dom::TreeWalker;

constexpr std::uint32_t kShowAll = 0xffff'ffff;

js::Interface node_filter_interface{"NodeFilter", nullptr};

template <typename T>
js::Root<T> create_traversal(dom::Document& /*document*/, dom::Node& root,
                             std::optional<std::uint32_t> shown_types,
                             const std::optional<js::Nullable<js::Object>>& filter) {
  return js::make<T>(root, shown_types.value_or(kShowAll), js::to_js(filter));
}

void bind_node_filter() {
  js::Binder<Traversal>(node_filter_interface, kWindow)
      .constant("FILTER_ACCEPT", 1)
      .constant("FILTER_REJECT", 2)
      .constant("FILTER_SKIP", 3)
      .constant("SHOW_ALL", kShowAll)
      .constant("SHOW_ELEMENT", 0x1)
      .constant("SHOW_ATTRIBUTE", 0x2)
      .constant("SHOW_TEXT", 0x4)
      .constant("SHOW_CDATA_SECTION", 0x8)
      .constant("SHOW_ENTITY_REFERENCE", 0x10)
      .constant("SHOW_ENTITY", 0x20)
      .constant("SHOW_PROCESSING_INSTRUCTION", 0x40)
      .constant("SHOW_COMMENT", 0x80)
      .constant("SHOW_DOCUMENT", 0x100)
      .constant("SHOW_DOCUMENT_TYPE", 0x200)
      .constant("SHOW_DOCUMENT_FRAGMENT", 0x400)
      .constant("SHOW_NOTATION", 0x800);
}

}  // namespace

void bind_traversal() {
  bind_node_filter();
  for (js::Interface* interface : {&TreeWalker::own_interface, &NodeIterator::own_interface}) {
    js::Binder<Traversal>(*interface, kWindow)
        .getter("root", &Traversal::root)
        .getter("whatToShow", &Traversal::shown_types)
        .getter("filter", &Traversal::filter);
  }
  js::Binder<TreeWalker>(kWindow)
      .attribute("currentNode", &TreeWalker::current, &TreeWalker::set_current)
      .method("parentNode", &TreeWalker::to_parent)
      .method("firstChild", [](TreeWalker& walker) { return walker.to_child(true); })
      .method("lastChild", [](TreeWalker& walker) { return walker.to_child(false); })
      .method("nextSibling", [](TreeWalker& walker) { return walker.to_sibling(true); })
      .method("previousSibling", [](TreeWalker& walker) { return walker.to_sibling(false); })
      .method("nextNode", &TreeWalker::to_next)
      .method("previousNode", &TreeWalker::to_previous);
  js::Binder<NodeIterator>(kWindow)
      .getter("referenceNode", &NodeIterator::current)
      .getter("pointerBeforeReferenceNode", &NodeIterator::is_before_current)
      .method("nextNode", [](NodeIterator& iterator) { return iterator.step(true); })
      .method("previousNode", [](NodeIterator& iterator) { return iterator.step(false); })
      .method("detach", [](NodeIterator& /*iterator*/) {});  // The standard has it do nothing.
  js::Binder<dom::Document>(kWindow)
      .method("createTreeWalker", create_traversal<TreeWalker>)
      .method("createNodeIterator", create_traversal<NodeIterator>);
}

}  // namespace bulkhead::web
