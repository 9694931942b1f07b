// Reads an expression by recursive descent. What a `*` or a name means depends on where it stands, so there
// is no separate tokenizer.

#include <fmt/format.h>

#include <algorithm>

#include "common/text.h"
#include "renderer-process/js/exception.h"
#include "renderer-process/web/leaves/xpath/expression.h"

namespace bulkhead::web::xpath {
namespace {

// Of brackets, arguments and minus signs. It bounds the stack that parsing and evaluating take.
constexpr int kDeepestNesting = 100;

struct OperatorSpelling {
  int precedence;
  std::string_view text;
  Operator meaning;
};

// A spelling comes before any other that it starts with.
constexpr OperatorSpelling kOperators[] = {
    {0, "or", Operator::either},        {1, "and", Operator::both},
    {2, "=", Operator::equal},          {2, "!=", Operator::unequal},
    {3, "<=", Operator::less_or_equal}, {3, ">=", Operator::greater_or_equal},
    {3, "<", Operator::less},           {3, ">", Operator::greater},
    {4, "+", Operator::plus},           {4, "-", Operator::minus},
    {5, "*", Operator::times},          {5, "div", Operator::divide},
    {5, "mod", Operator::remainder},    {6, "|", Operator::unite}};
constexpr int kUnionPrecedence = 6;

bool starts_name(char c) {
  return is_ascii_alpha(c) || c == '_' || (c & 0x80) != 0;
}

bool continues_name(char c) {
  return starts_name(c) || is_ascii_digit(c) || c == '-' || c == '.';
}

std::optional<NodeTest::Kind> node_type_named(std::string_view name) {
  if (name == "node") return NodeTest::Kind::node;
  if (name == "text") return NodeTest::Kind::text;
  if (name == "comment") return NodeTest::Kind::comment;
  return name == "processing-instruction" ? std::optional(NodeTest::Kind::instruction) : std::nullopt;
}

class Parser {
 public:
  Parser(std::string_view text, const NamespaceLookup& look_up)
      : text_(text), rest_(text), look_up_(look_up) {}

  Expression whole() {
    Expression expression = nested(0);
    if (!ahead().empty()) throw error("an operator was expected");
    return expression;
  }

 private:
  js::Exception error(std::string_view cause) const {
    return js::dom_exception("SyntaxError",
                             fmt::format("'{}' is not a valid XPath expression: {} at character {}",
                                         shorten(text_, 200), cause, text_.size() - rest_.size() + 1));
  }

  std::string_view ahead() {
    rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(kAsciiWhitespace)));
    return rest_;
  }

  std::string_view name_ahead() {
    if (ahead().empty() || !starts_name(rest_.front())) return {};
    return {rest_.begin(), std::ranges::find_if_not(rest_, continues_name)};
  }

  bool follows_name(std::string_view symbol) {
    const std::string_view name = name_ahead();
    return !name.empty() && trim(rest_.substr(name.size())).starts_with(symbol);
  }

  std::string take(std::size_t length) {
    std::string taken(rest_.substr(0, length));
    rest_.remove_prefix(length);
    return taken;
  }

  bool accept(std::string_view token) {
    const bool is_next = starts_name(token.front()) ? name_ahead() == token : ahead().starts_with(token);
    if (is_next) rest_.remove_prefix(token.size());
    return is_next;
  }

  void expect(std::string_view token) {
    if (!accept(token)) throw error(fmt::format("'{}' was expected", token));
  }

  Expression nested(int precedence) {
    if (++depth_ > kDeepestNesting) throw error("it nests too deeply");
    Expression expression = operation(precedence);
    --depth_;
    return expression;
  }

  std::optional<Operator> accept_operator(int precedence) {
    for (const OperatorSpelling& spelling : kOperators) {
      if (spelling.precedence == precedence && accept(spelling.text)) return spelling.meaning;
    }
    return std::nullopt;
  }

  Expression operation(int precedence) {
    if (precedence > kUnionPrecedence) return path();
    Chain chain;
    if (precedence == kUnionPrecedence && accept("-")) {
      chain = {{{Value(-1.0)}}, {Operator::times}};
      chain.operands.push_back(nested(precedence));
      return {std::move(chain)};
    }
    chain.operands.push_back(operation(precedence + 1));
    while (const std::optional<Operator> next = accept_operator(precedence)) {
      chain.operators.push_back(*next);
      chain.operands.push_back(operation(precedence + 1));
    }
    if (chain.operators.empty()) return std::move(chain.operands.front());
    return {std::move(chain)};
  }

  Expression path() {
    Path path;
    if (std::optional<Expression> start = primary()) {
      path.start_predicates = predicates();
      if (path.start_predicates.empty() && !ahead().starts_with('/')) return std::move(*start);
      path.start.push_back(std::move(*start));
    } else if (ahead().starts_with('/')) {
      path.starts_at_root = true;
      const std::string_view next = trim(rest_.substr(1));
      const bool has_step = !next.empty() && (starts_name(next[0]) || next.find_first_of("/.@*") == 0);
      if (!has_step) expect("/");
    } else {
      path.steps.push_back(step());
    }
    while (ahead().starts_with('/')) {
      if (accept("//")) {
        path.steps.push_back({Axis::descendant_or_self});
      } else {
        expect("/");
      }
      path.steps.push_back(step());
    }
    return {std::move(path)};
  }

  std::optional<Expression> primary() {
    if (accept("(")) {
      Expression inner = nested(0);
      expect(")");
      return inner;
    }
    if (std::optional<std::string> text = literal()) return Expression{Value(std::move(*text))};
    const std::string_view digits = rest_.substr(0, rest_.find_first_not_of(".0123456789"));
    if (std::ranges::any_of(digits, is_ascii_digit)) {
      if (std::ranges::count(digits, '.') > 1) throw error("a number has two points");
      return Expression{Value(to_number(take(digits.size())))};
    }
    if (follows_name("(") && !node_type_named(name_ahead())) return call();
    return std::nullopt;
  }

  std::optional<std::string> literal() {
    if (!ahead().starts_with('"') && !rest_.starts_with('\'')) return std::nullopt;
    const std::size_t end = rest_.find(rest_.front(), 1);
    if (end == std::string_view::npos) throw error("a string has no end");
    return take(end + 1).substr(1, end - 1);
  }

  Expression call() {
    Call call{function_named(name_ahead())};
    if (call.function == nullptr) throw error("there is no such function");
    expect(call.function->name);
    expect("(");
    while (!accept(")")) {
      if (!call.arguments.empty()) expect(",");
      call.arguments.push_back(nested(0));
    }
    const std::size_t count = call.arguments.size();
    if (count < call.function->least_arguments || count > call.function->most_arguments)
      throw error(fmt::format("{}() has the wrong number of arguments", call.function->name));
    return {std::move(call)};
  }

  Step step() {
    if (accept("..")) return {Axis::parent};
    if (accept(".")) return {Axis::self};
    std::optional<Axis> axis = accept("@") ? Axis::attribute : Axis::child;
    if (axis == Axis::child && follows_name("::")) {
      axis = axis_named(take(name_ahead().size()));
      if (!axis) throw error("there is no such axis");
      expect("::");
    }
    return {*axis, node_test(), predicates()};
  }

  NodeTest node_test() {
    if (follows_name("(")) {
      const std::optional<NodeTest::Kind> kind = node_type_named(take(name_ahead().size()));
      if (!kind) throw error("there is no such kind of node");
      expect("(");
      NodeTest test{*kind, kind == NodeTest::Kind::instruction ? literal().value_or("") : ""};
      expect(")");
      return test;
    }
    NodeTest test{NodeTest::Kind::name, name_or_star()};
    if (test.name.empty() || !rest_.starts_with(':')) return test;
    expect(":");
    test.namespace_uri = look_up_(test.name).value_or("");
    if (test.namespace_uri.empty())
      throw js::dom_exception("NamespaceError", fmt::format("the prefix '{}' has no namespace", test.name));
    test.name = name_or_star();
    return test;
  }

  std::string name_or_star() {
    if (accept("*")) return {};
    if (name_ahead().empty()) throw error("a name was expected");
    return take(name_ahead().size());
  }

  Expressions predicates() {
    Expressions found;
    while (accept("[")) {
      found.push_back(nested(0));
      expect("]");
    }
    return found;
  }

  std::string_view text_;
  std::string_view rest_;
  const NamespaceLookup& look_up_;
  int depth_ = 0;
};

}  // namespace

Expression parse(std::string_view text, const NamespaceLookup& look_up) {
  return Parser(text, look_up).whole();
}

}  // namespace bulkhead::web::xpath
