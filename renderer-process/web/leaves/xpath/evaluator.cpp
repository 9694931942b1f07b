// Evaluates a parsed expression against the DOM.

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "common/text.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/web/leaves/xpath/expression.h"

namespace bulkhead::web::xpath {
namespace {

// https://html.spec.whatwg.org/multipage/infrastructure.html#interactions-with-xpath-and-xslt
bool has_name(const Item& item, const NodeTest& test) {
  if (test.name.empty()) return test.namespace_uri.empty() || item.namespace_uri() == test.namespace_uri;
  const bool is_in_html = item.node->document().is_html;
  const bool is_html = is_in_html && item.node->as_element()->is_html();
  if (is_html ? !equals_ignoring_case(item.local_name(), test.name) : item.local_name() != test.name)
    return false;
  const bool implies_html = is_in_html && item.attribute == nullptr && test.namespace_uri.empty();
  return implies_html ? is_html : item.namespace_uri() == test.namespace_uri;
}

bool passes_test(const Item& item, const Step& step) {
  using Type = dom::Node::Type;
  switch (step.test.kind) {
    case NodeTest::Kind::name:
      return (step.axis == Axis::attribute || item.element() != nullptr) && has_name(item, step.test);
    case NodeTest::Kind::text:
      return item.node->is_text();
    case NodeTest::Kind::comment:
      return item.node->type() == Type::comment;
    case NodeTest::Kind::instruction:
      return item.node->type() == Type::processing_instruction &&
             (step.test.name.empty() || item.local_name() == step.test.name);
    case NodeTest::Kind::node:
      break;
  }
  return true;
}

bool are_equal(const Value& left, const Value& right) {
  if (std::holds_alternative<bool>(left) || std::holds_alternative<bool>(right))
    return to_boolean(left) == to_boolean(right);
  if (std::holds_alternative<double>(left) || std::holds_alternative<double>(right))
    return to_number(left) == to_number(right);
  return left == right;
}

// A set of nodes compares as its best member does: https://www.w3.org/TR/xpath-10/#booleans
bool compare(Operator relation, const Value& left, const Value& right) {
  if (const auto* nodes = std::get_if<NodeSet>(&left)) {
    if (std::holds_alternative<bool>(right)) return compare(relation, !nodes->empty(), right);
    return std::ranges::any_of(*nodes,
                               [&](const Item& item) { return compare(relation, item.text(), right); });
  }
  if (const auto* nodes = std::get_if<NodeSet>(&right)) {
    if (std::holds_alternative<bool>(left)) return compare(relation, left, !nodes->empty());
    return std::ranges::any_of(*nodes,
                               [&](const Item& item) { return compare(relation, left, item.text()); });
  }
  switch (relation) {
    case Operator::equal:
      return are_equal(left, right);
    case Operator::unequal:
      return !are_equal(left, right);
    case Operator::less:
      return to_number(left) < to_number(right);
    case Operator::less_or_equal:
      return to_number(left) <= to_number(right);
    case Operator::greater:
      return to_number(left) > to_number(right);
    default:
      return to_number(left) >= to_number(right);
  }
}

class Evaluator {
 public:
  Value value_of(const Expression& expression, const Context& context) {
    return std::visit([&](const auto& form) { return run(form, context); }, expression.form);
  }

 private:
  static Value run(const Value& constant, const Context& /*context*/) { return constant; }

  Value run(const Call& call, const Context& context) {
    Arguments arguments;
    arguments.reserve(call.arguments.size());
    for (const Expression& argument : call.arguments) {
      arguments.push_back(value_of(argument, context));
    }
    return call.function->call(context, arguments);
  }

  Value run(const Chain& chain, const Context& context) {
    Value result = value_of(chain.operands.front(), context);
    for (std::size_t i = 0; i < chain.operators.size(); ++i) {
      const Operator next = chain.operators[i];
      if (next == Operator::either && to_boolean(result)) return true;
      if (next == Operator::both && !to_boolean(result)) return false;
      result = combine(next, std::move(result), value_of(chain.operands[i + 1], context));
    }
    return result;
  }

  Value combine(Operator operation, Value left, Value right) {
    switch (operation) {
      case Operator::either:
      case Operator::both:
        return to_boolean(right);
      case Operator::plus:
        return to_number(left) + to_number(right);
      case Operator::minus:
        return to_number(left) - to_number(right);
      case Operator::times:
        return to_number(left) * to_number(right);
      case Operator::divide:
        return to_number(left) / to_number(right);
      case Operator::remainder:
        return std::fmod(to_number(left), to_number(right));
      case Operator::unite: {
        NodeSet nodes = to_nodes(std::move(left));
        std::ranges::copy(to_nodes(std::move(right)), std::back_inserter(nodes));
        put_in_order(nodes);
        return nodes;
      }
      default:
        return compare(operation, left, right);
    }
  }

  Value run(const Path& path, const Context& context) {
    NodeSet nodes = path.start.empty()
                        ? NodeSet{path.starts_at_root ? Item{&context.item.node->root()} : context.item}
                        : to_nodes(value_of(path.start.front(), context));
    filter(nodes, path.start_predicates);
    for (const Step& step : path.steps) {
      nodes = take_step(step, nodes);
    }
    return nodes;
  }

  NodeSet take_step(const Step& step, const NodeSet& starts) {
    NodeSet reached;
    // Axes from different starts overlap. Dropping the repeats now and then keeps the memory linear.
    std::size_t tidy_above = 2 * starts.size();
    for (const Item& start : starts) {
      NodeSet found;
      walk_axis(step.axis, start, [&](const Item& item) {
        if (passes_test(item, step)) found.push_back(item);
      });
      filter(found, step.predicates);
      if (is_reverse(step.axis)) std::ranges::reverse(found);
      if (starts.size() == 1) return found;
      reached.insert(reached.end(), found.begin(), found.end());
      if (reached.size() <= tidy_above) continue;
      put_in_order(reached);
      tidy_above += 2 * reached.size();
    }
    put_in_order(reached);
    return reached;
  }

  void filter(NodeSet& nodes, const Expressions& predicates) {
    for (const Expression& predicate : predicates) {
      NodeSet kept;
      for (std::size_t i = 0; i < nodes.size(); ++i) {
        const Value verdict = value_of(predicate, {nodes[i], i + 1, nodes.size()});
        const auto* position = std::get_if<double>(&verdict);
        if (position != nullptr ? *position == static_cast<double>(i + 1) : to_boolean(verdict))
          kept.push_back(nodes[i]);
      }
      nodes = std::move(kept);
    }
  }

  // The tree is numbered once for the whole evaluation, as comparing two nodes takes a walk.
  void put_in_order(NodeSet& nodes) {
    if (nodes.size() < 2) return;
    if (places_.empty()) {
      const dom::Node& root = nodes.front().node->root();
      for (const dom::Node* node = &root; node != nullptr; node = node->next_within(root)) {
        places_.emplace(node, places_.size());
      }
    }
    std::ranges::sort(nodes, {},
                      [&](const Item& item) { return std::pair(places_.at(item.node), item.attribute); });
    nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  }

  std::unordered_map<const dom::Node*, std::size_t> places_;
};

}  // namespace

Value evaluate(const Expression& expression, const Item& context) {
  return Evaluator().value_of(expression, {context});
}

}  // namespace bulkhead::web::xpath
