// A parsed XPath 1.0 expression: https://www.w3.org/TR/xpath-10/#section-Expressions. Main thread.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "renderer-process/web/leaves/xpath/axes.h"
#include "renderer-process/web/leaves/xpath/functions.h"

namespace bulkhead::web::xpath {

struct Expression;
using Expressions = std::vector<Expression>;

struct NodeTest {
  enum class Kind { name, node, text, comment, instruction };

  Kind kind = Kind::node;
  std::string name;           // Empty for any. For an instruction, its target.
  std::string namespace_uri;  // Empty if the name has no prefix.
};

struct Step {
  Axis axis = Axis::child;
  NodeTest test;
  Expressions predicates;
};

struct Path {
  bool starts_at_root = false;
  Expressions start;  // At most one: what the steps start from, if not the context.
  Expressions start_predicates;
  std::vector<Step> steps;
};

enum class Operator {
  either,
  both,
  equal,
  unequal,
  less,
  less_or_equal,
  greater,
  greater_or_equal,
  plus,
  minus,
  times,
  divide,
  remainder,
  unite
};

// Operators of one precedence, applied from the left. As a list, a long one costs no stack.
struct Chain {
  Expressions operands;
  std::vector<Operator> operators;
};

struct Call {
  const Function* function;
  Expressions arguments;
};

struct Expression {
  std::variant<Value, Path, Chain, Call> form;
};

using NamespaceLookup = std::function<std::optional<std::string>(const std::string& prefix)>;

// Throws a SyntaxError or a NamespaceError that names the fault.
Expression parse(std::string_view text, const NamespaceLookup& look_up);

// Throws a TypeError where a set of nodes is needed and something else is given.
Value evaluate(const Expression& expression, const Item& context);

}  // namespace bulkhead::web::xpath
