// Reads a CSS transform list as a Matrix. Style's own reading of one drops the third dimension.

#include <algorithm>
#include <span>
#include <vector>

#include "common/text.h"
#include "renderer-process/style/values/parsing.h"
#include "renderer-process/web/leaves/geometry/matrix.h"

namespace bulkhead::web {
namespace {

using Arguments = std::span<const double>;

// One of https://drafts.csswg.org/css-transforms-2/#transform-functions
struct Function {
  std::string_view name;
  std::string_view types;  // A letter for each argument: a length, a number, a factor or an angle.
  bool is_3d;
  Matrix (*make)(Arguments);
};

Matrix perspective(Arguments depth) {
  Matrix matrix;
  matrix.elements[11] = -1 / std::max(depth[0], 1.0);
  return matrix;
}

Matrix from_elements(Arguments elements) {
  Matrix matrix;
  std::ranges::copy(elements, matrix.elements.begin());
  return matrix;
}

constexpr Function kFunctions[] = {
    {"matrix", "nnnnnn", false, [](Arguments v) { return Matrix::of({v[0], v[1], v[2], v[3], v[4], v[5]}); }},
    {"matrix3d", "nnnnnnnnnnnnnnnn", true, from_elements},
    {"perspective", "l", true, perspective},
    {"translate", "l", false, [](Arguments v) { return Matrix::translation(v[0], 0, 0); }},
    {"translate", "ll", false, [](Arguments v) { return Matrix::translation(v[0], v[1], 0); }},
    {"translatex", "l", false, [](Arguments v) { return Matrix::translation(v[0], 0, 0); }},
    {"translatey", "l", false, [](Arguments v) { return Matrix::translation(0, v[0], 0); }},
    {"translatez", "l", true, [](Arguments v) { return Matrix::translation(0, 0, v[0]); }},
    {"translate3d", "lll", true, [](Arguments v) { return Matrix::translation(v[0], v[1], v[2]); }},
    {"scale", "f", false, [](Arguments v) { return Matrix::scaling(v[0], v[0], 1); }},
    {"scale", "ff", false, [](Arguments v) { return Matrix::scaling(v[0], v[1], 1); }},
    {"scalex", "f", false, [](Arguments v) { return Matrix::scaling(v[0], 1, 1); }},
    {"scaley", "f", false, [](Arguments v) { return Matrix::scaling(1, v[0], 1); }},
    {"scalez", "f", true, [](Arguments v) { return Matrix::scaling(1, 1, v[0]); }},
    {"scale3d", "fff", true, [](Arguments v) { return Matrix::scaling(v[0], v[1], v[2]); }},
    {"rotate", "a", false, [](Arguments v) { return Matrix::rotation(0, 0, 1, v[0]); }},
    {"rotatex", "a", true, [](Arguments v) { return Matrix::rotation(1, 0, 0, v[0]); }},
    {"rotatey", "a", true, [](Arguments v) { return Matrix::rotation(0, 1, 0, v[0]); }},
    {"rotatez", "a", true, [](Arguments v) { return Matrix::rotation(0, 0, 1, v[0]); }},
    {"rotate3d", "nnna", true, [](Arguments v) { return Matrix::rotation(v[0], v[1], v[2], v[3]); }},
    {"skew", "a", false, [](Arguments v) { return Matrix::skew(v[0], 0); }},
    {"skew", "aa", false, [](Arguments v) { return Matrix::skew(v[0], v[1]); }},
    {"skewx", "a", false, [](Arguments v) { return Matrix::skew(v[0], 0); }},
    {"skewy", "a", false, [](Arguments v) { return Matrix::skew(0, v[0]); }}};

bool is_relative_length(const style::Token& token) {
  constexpr std::string_view kAbsolute[] = {"px", "cm", "mm", "q", "in", "pt", "pc"};
  return token.kind == style::Token::Kind::dimension &&
         std::ranges::count(kAbsolute, to_ascii_lower(token.text)) == 0;
}

// Plain values are read here, since style's parsers give only a float's precision.
std::optional<double> read_argument(style::Tokens tokens, char type) {
  using enum style::Token::Kind;
  if (tokens.size() != 1) return std::nullopt;
  const style::Token& token = tokens[0];
  if (type == 'a') {
    if (token.kind == dimension && token.text == "deg") return token.number;
    return style::degrees(tokens, {});
  }
  if (type == 'l') {
    if (token.kind == dimension && token.text == "px") return token.number;
    if (style::contains_token(tokens, is_relative_length)) return std::nullopt;
    const std::optional<style::Length> length = style::pixels(tokens, {});
    return length ? std::optional<double>(length->px) : std::nullopt;
  }
  if (type == 'f' && token.kind == percentage) return token.number / 100;
  if (token.kind == number) return token.number;
  return style::number(tokens, {});
}

std::optional<Matrix> read_function(const style::Token& token) {
  const std::vector<style::Tokens> parts = style::split_at(token.children, ',');
  const Function* function = std::ranges::find_if(kFunctions, [&](const Function& each) {
    return token.is_function(each.name) && each.types.size() == parts.size();
  });
  if (function == std::end(kFunctions)) return std::nullopt;
  std::vector<double> arguments;
  for (const style::Tokens part : parts) {
    const std::optional<double> argument = read_argument(part, function->types[arguments.size()]);
    if (!argument) return std::nullopt;
    arguments.push_back(*argument);
  }
  Matrix matrix = function->make(arguments);
  matrix.is_2d = !function->is_3d;
  return matrix;
}

}  // namespace

std::optional<Matrix> Matrix::parse(std::string_view css) {
  const std::vector<style::Token> tokens = style::tokenize(css);
  if (css.empty() || style::is_keyword(tokens, "none")) return Matrix();
  if (tokens.empty()) return std::nullopt;
  Matrix product;
  for (const style::Token& token : tokens) {
    const std::optional<Matrix> step = read_function(token);
    if (!step) return std::nullopt;
    product = product * *step;
  }
  return product;
}

}  // namespace bulkhead::web
