// XPath as scripts see it: https://dom.spec.whatwg.org/#xpath

#include <algorithm>
#include <array>

#include "renderer-process/dom/attr.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/js/runtime.h"
#include "renderer-process/web/leaves/xpath/bindings.h"
#include "renderer-process/web/leaves/xpath/expression.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

enum ResultType : std::uint16_t {
  kAnyType,
  kNumberType,
  kStringType,
  kBooleanType,
  kUnorderedIterator,
  kOrderedIterator,
  kUnorderedSnapshot,
  kOrderedSnapshot,
  kAnyNode,
  kFirstNode
};

constexpr std::array kResultTypeNames{"ANY_TYPE",
                                      "NUMBER_TYPE",
                                      "STRING_TYPE",
                                      "BOOLEAN_TYPE",
                                      "UNORDERED_NODE_ITERATOR_TYPE",
                                      "ORDERED_NODE_ITERATOR_TYPE",
                                      "UNORDERED_NODE_SNAPSHOT_TYPE",
                                      "ORDERED_NODE_SNAPSHOT_TYPE",
                                      "ANY_UNORDERED_NODE_TYPE",
                                      "FIRST_ORDERED_NODE_TYPE"};

ResultType natural_type_of(const xpath::Value& value) {
  constexpr std::array kByAlternative{kUnorderedIterator, kBooleanType, kNumberType, kStringType};
  return kByAlternative.at(value.index());
}

class XPathResult final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("XPathResult", nullptr)

  XPathResult(xpath::Value value, std::uint16_t wanted, dom::Node& context)
      : type_(wanted == kAnyType ? std::uint16_t{natural_type_of(value)} : wanted),
        document_(context.document()) {
    if (type_ > kFirstNode) throw js::dom_exception("NotSupportedError", "there is no such type of result");
    if (type_ < kUnorderedIterator) {
      scalar_ = type_ == kNumberType   ? xpath::Value(xpath::to_number(value))
                : type_ == kStringType ? xpath::Value(xpath::to_string(value))
                                       : xpath::Value(xpath::to_boolean(value));
      return;
    }
    for (const auto& [node, attribute] : xpath::to_nodes(std::move(value))) {
      nodes_.push_back(attribute != nullptr ? &dom::Attr::of(*node->as_element(), *attribute) : node);
      if (type_ >= kAnyNode) break;
    }
  }

  void trace(js::Tracer& tracer) const override {
    tracer(&document_);
    std::ranges::for_each(nodes_, tracer);
  }

  std::uint16_t type() const { return type_; }

  template <typename Scalar, ResultType kType>
  Scalar scalar() const {
    check_type(kType, kType);
    return std::get<Scalar>(scalar_);
  }

  dom::Node* single_node() const {
    check_type(kAnyNode, kFirstNode);
    return node_at(0);
  }

  std::size_t snapshot_length() const {
    check_type(kUnorderedSnapshot, kOrderedSnapshot);
    return nodes_.size();
  }

  dom::Node* snapshot_item(unsigned index) const {
    check_type(kUnorderedSnapshot, kOrderedSnapshot);
    return node_at(index);
  }

  bool is_stale_iterator() const {
    return (type_ == kUnorderedIterator || type_ == kOrderedIterator) && version_ != document_.change_count;
  }

  dom::Node* iterate_next() {
    check_type(kUnorderedIterator, kOrderedIterator);
    if (is_stale_iterator())
      throw js::dom_exception("InvalidStateError", "the document has changed since the result was made");
    return node_at(next_++);
  }

 private:
  void check_type(ResultType first, ResultType last) const {
    if (type_ < first || type_ > last) throw js::type_error("the result is of another type");
  }

  dom::Node* node_at(std::size_t index) const { return index < nodes_.size() ? nodes_[index] : nullptr; }

  std::uint16_t type_;
  dom::Document& document_;
  std::uint64_t version_ = document_.change_count;
  xpath::Value scalar_;
  std::vector<dom::Node*> nodes_;
  std::size_t next_ = 0;
};

// A function, or an object with `lookupNamespaceURI`.
using NamespaceResolver = std::optional<js::Nullable<js::Object>>;

class XPathExpression final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("XPathExpression", nullptr)

  explicit XPathExpression(xpath::Expression parsed) : parsed_(std::move(parsed)) {}

  static js::Root<XPathExpression> compile(js::Cell& /*evaluator*/, const std::string& text,
                                           const NamespaceResolver& resolver) {
    return js::make<XPathExpression>(xpath::parse(text, [&](const std::string& prefix) {
      std::optional<std::string> found;
      if (!resolver || !*resolver) return found;
      js::run_script([&, callee = **resolver] {
        const js::Value uri = callee.is_callable() ? callee.call({}, {js::to_js(prefix)})
                                                   : callee.invoke("lookupNamespaceURI", {js::to_js(prefix)});
        if (!uri.is_nullish()) found = uri.to_string();
      });
      return found;
    }));
  }

  js::Root<XPathResult> evaluate(dom::Node& context, std::optional<std::uint16_t> type) const {
    if (context.type() == dom::Node::Type::fragment || context.type() == dom::Node::Type::doctype)
      throw js::dom_exception("NotSupportedError", "this kind of node cannot be an expression's context");
    const auto* attribute = js::as<dom::Attr>(&context);
    const xpath::Item item = attribute != nullptr && attribute->element() != nullptr
                                 ? xpath::Item{attribute->element(), &attribute->attribute()}
                                 : xpath::Item{&context};
    return js::make<XPathResult>(xpath::evaluate(parsed_, item), type.value_or(kAnyType), context);
  }

 private:
  xpath::Expression parsed_;
};

class XPathEvaluator final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("XPathEvaluator", nullptr)
};

void bind_evaluator_mixin(js::Interface& interface) {
  js::Binder<js::Cell>(interface, kWindow)
      .method("createExpression", XPathExpression::compile)
      .method("createNSResolver", [](js::Cell& /*self*/, dom::Node& node) { return &node; })
      .method("evaluate", [](js::Cell& self, const std::string& text, dom::Node& context,
                             const NamespaceResolver& resolver, std::optional<std::uint16_t> type) {
        return XPathExpression::compile(self, text, resolver)->evaluate(context, type);
      });
}

}  // namespace

void bind_xpath() {
  bind_evaluator_mixin(dom::Document::own_interface);
  bind_evaluator_mixin(XPathEvaluator::own_interface);
  js::Binder<XPathEvaluator>(kWindow).constructor([] { return js::make<XPathEvaluator>(); });
  js::Binder<XPathExpression>(kWindow).method("evaluate", &XPathExpression::evaluate);

  js::Binder<XPathResult> result(kWindow);
  for (int type = 0; const char* name : kResultTypeNames) {
    result.constant(name, type++);
  }
  result.getter("resultType", &XPathResult::type)
      .getter("numberValue", &XPathResult::scalar<double, kNumberType>)
      .getter("stringValue", &XPathResult::scalar<std::string, kStringType>)
      .getter("booleanValue", &XPathResult::scalar<bool, kBooleanType>)
      .getter("singleNodeValue", &XPathResult::single_node)
      .getter("invalidIteratorState", &XPathResult::is_stale_iterator)
      .getter("snapshotLength", &XPathResult::snapshot_length)
      .method("iterateNext", &XPathResult::iterate_next)
      .method("snapshotItem", &XPathResult::snapshot_item);
}

}  // namespace bulkhead::web
