#include "renderer-process/style/values/serialization.h"

#include <fmt/core.h>

#include <cmath>

#include "common/text.h"

namespace bulkhead::style {
namespace {

std::string step_text(const TransformStep& step) {
  const auto& [x, y] = step.by;
  switch (step.kind) {
    case TransformStep::Kind::translate:
      return fmt::format("translate({}, {})", to_css(x), to_css(y));
    case TransformStep::Kind::scale:
      return x == y ? fmt::format("scale({})", to_css(x.px))
                    : fmt::format("scale({}, {})", to_css(x.px), to_css(y.px));
    case TransformStep::Kind::rotate:
      return fmt::format("rotate({}deg)", to_css(x.px));
    case TransformStep::Kind::skew:
      return fmt::format("skew({}deg, {}deg)", to_css(x.px), to_css(y.px));
    case TransformStep::Kind::matrix:
      break;
  }
  return to_css(step.matrix);
}

}  // namespace

// https://drafts.csswg.org/cssom/#serialize-an-identifier
std::string css_identifier(std::string_view name) {
  std::string escaped;
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte == 0) {
      escaped += "\uFFFD";
    } else if (byte < ' ' || byte == 0x7f || (is_ascii_digit(c) && (escaped.empty() || escaped == "-"))) {
      escaped += fmt::format("\\{:x} ", byte);
    } else {
      escaped += is_name_character(c) && name != "-" ? std::string{c} : std::string{'\\', c};
    }
  }
  return escaped;
}

std::string css_string(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    result += static_cast<unsigned char>(c) < ' ' ? fmt::format("\\{:x} ", int{c}) : std::string(1, c);
  }
  return result + '"';
}

std::string to_css(float number) {
  return fmt::format("{:.6g}", number == 0 ? 0 : number);
}

std::string to_css(int number) {
  return std::to_string(number);
}

std::string to_css(const Length& length) {
  if (!length.is_length()) return to_css(length.kind);
  if (!length.has_percent) return pixels_text(length.px);
  if (length.px == 0) return to_css(length.percent) + '%';
  return fmt::format("calc({}% {} {})", to_css(length.percent), length.px < 0 ? '-' : '+',
                     pixels_text(std::abs(length.px)));
}

std::string to_css(const LengthPair& pair) {
  const bool is_one_keyword = !pair.x.is_length() && pair.x == pair.y;
  return is_one_keyword ? to_css(pair.x) : to_css(pair.x) + ' ' + to_css(pair.y);
}

std::string to_css(const Color& color) {
  if (color.is_current) return "currentcolor";
  const auto [red, green, blue, alpha] = color.rgba;
  if (alpha == 1) return fmt::format("rgb({}, {}, {})", red, green, blue);
  // Alpha is written with the fewest digits that tell its level from the other 255.
  const float level = std::round(alpha * 255);
  const float two_digits = std::round(level / 2.55F) / 100;
  const float shown = std::round(two_digits * 255) == level ? two_digits : std::round(level / 0.255F) / 1000;
  return fmt::format("rgba({}, {}, {}, {})", red, green, blue, to_css(shown));
}

std::string to_css(const FontSize& size) {
  return pixels_text(size.px);
}

std::string to_css(const LineHeight& height) {
  if (height.kind == LineHeight::Kind::normal) return "normal";
  return height.kind == LineHeight::Kind::factor ? to_css(height.value) : pixels_text(height.value);
}

std::string to_css(const VerticalAlign& align) {
  return align.raise == Length() ? to_css(align.keyword) : to_css(align.raise);
}

std::string to_css(const ListStyleType& type) {
  return type.text.empty() ? to_css(type.keyword) : css_string(type.text);
}

std::string to_css(const AspectRatio& ratio) {
  if (ratio.terms == Size()) return "auto";
  return fmt::format("{}{} / {}", ratio.prefers_natural ? "auto " : "", to_css(ratio.terms.width),
                     to_css(ratio.terms.height));
}

std::string to_css(const GridLine& line) {
  std::string text = line.is_span ? "span " : "";
  if (line.number != 0) text += to_css(line.number) + (line.name.empty() ? "" : " ");
  text += line.name;
  return text.empty() ? "auto" : text;
}

std::string to_css(const Shadow& shadow) {
  return fmt::format("{} {} {} {}{}{}", to_css(shadow.color), pixels_text(shadow.offset.x),
                     pixels_text(shadow.offset.y), pixels_text(shadow.blur),
                     shadow.has_spread ? ' ' + pixels_text(shadow.spread) : "",
                     shadow.is_inset ? " inset" : "");
}

std::string to_css(const Seconds& time) {
  return to_css(static_cast<float>(time.count)) + 's';
}

std::string to_css(const Affine& matrix) {
  std::string text;
  for (const double entry : {matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f}) {
    text += (text.empty() ? "matrix(" : ", ") + to_css(static_cast<float>(entry));
  }
  return text + ')';
}

std::string to_css(const List<TransformStep>& steps) {
  std::string text;
  for (const TransformStep& step : steps.items()) {
    text += (text.empty() ? "" : " ") + step_text(step);
  }
  return text.empty() ? "none" : text;
}

}  // namespace bulkhead::style
