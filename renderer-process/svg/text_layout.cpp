#include "renderer-process/svg/text_layout.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

#include "common/text.h"
#include "renderer-process/dom/character_data.h"
#include "renderer-process/paint/effects.h"
#include "renderer-process/svg/shapes.h"

namespace bulkhead::svg {
namespace {

using style::Baseline;

// A <text> is a label or a line. Characters past this are left out.
constexpr std::size_t kMostCharacters = 100'000;
constexpr std::size_t kDeepestSpan = 64;
// Placing a character on a path takes a walk along the path, so this limits characters times segments.
constexpr std::size_t kMostStepsOnPath = 1'000'000;

// A <text>, or a <tspan> or the like within it.
struct Span {
  dom::Element* element;
  style::StyleRef style;
  float raised_by = 0;
  Baseline baseline = Baseline::auto_;
  dom::Element* text_path = nullptr;
  std::size_t depth = 0;
  std::size_t first = 0;  // Its characters, with its descendants'.
  std::size_t end = 0;
};

struct Character {
  bool starts_chunk() const { return x || y; }
  bool is_moved() const { return x || y || dx || dy || degrees.value_or(0) != 0; }

  std::string_view text;
  std::size_t span = 0;
  std::optional<float> x;
  std::optional<float> y;
  std::optional<float> dx;
  std::optional<float> dy;
  std::optional<float> degrees;
};

// A run, on its way to being placed.
struct Piece {
  TextRun run;
  std::size_t first;  // Its first character.
  float stretch = 1;
  Point position;
};

// How far below the given position the alphabetic baseline is.
float drop_to_alphabetic(Baseline baseline, const TextRun& run) {
  if (baseline <= Baseline::alphabetic) return 0;
  const text::FontMetrics font = run.metrics();
  switch (baseline) {
    case Baseline::middle:
      return font.x_height / 2;
    case Baseline::central:
      return (font.ascent - font.descent) / 2;
    case Baseline::mathematical:
      return font.ascent / 2;
    case Baseline::hanging:
      return font.ascent * 0.8F;
    case Baseline::before_edge:
    case Baseline::text_before_edge:
    case Baseline::text_top:
      return font.ascent;
    default:
      return -font.descent;
  }
}

Affine turned(float radians) {
  return {std::cos(radians), std::sin(radians), -std::sin(radians), std::cos(radians)};
}

class TextLayout {
 public:
  TextLayout(Size viewport, const StyleOfChild& style_of) : viewport_(viewport), style_of_(style_of) {}

  std::vector<TextRun> lay_out(dom::Element& text, const style::StyleRef& style) {
    gather({&text, style});
    if (!characters_.empty() && ends_in_collapsible_space_) characters_.pop_back();
    for (Span& span : spans_) {
      span.end = std::min(span.end, characters_.size());
      if (span.first < span.end) read_positions(span);
    }
    cut_into_pieces();
    std::for_each(spans_.rbegin(), spans_.rend(), [this](const Span& span) { fit_to_text_length(span); });
    Point pen;
    for (auto start = pieces_.begin(); start != pieces_.end();) {
      const auto end = std::find_if(start + 1, pieces_.end(), [&](const Piece& piece) {
        return characters_[piece.first].starts_chunk() ||
               span_of(piece).text_path != span_of(*start).text_path;
      });
      place_chunk({start, end}, pen);
      start = end;
    }
    return std::move(runs_);
  }

 private:
  const Span& span_of(const Piece& piece) const { return spans_[characters_[piece.first].span]; }

  // `span` comes with what it takes from its parent.
  void gather(Span span) {
    const style::ComputedStyle& style = *span.style;
    const bool names_baseline = style.alignment_baseline() > Baseline::baseline;
    if (names_baseline || style.dominant_baseline() != Baseline::auto_)
      span.baseline = names_baseline ? style.alignment_baseline() : style.dominant_baseline();
    span.raised_by += style.baseline_shift().resolve(style.font_size.px);
    if (span.element->is_svg("textPath"_name)) span.text_path = span.element;
    span.first = characters_.size();
    const std::size_t index = spans_.size();
    spans_.push_back(span);
    for (dom::Node* node = span.element->first_child(); node != nullptr; node = node->next_sibling()) {
      if (node->is_text()) add_characters(static_cast<dom::Text&>(*node).data(), index);
      dom::Element* child = node->as_element();
      if (child == nullptr || span.depth == kDeepestSpan ||
          !(child->is_svg("tspan"_name) || child->is_svg("textPath"_name) || child->is_svg("a"_name)))
        continue;
      if (const style::StyleRef inner = style_of_(*child, span.style))
        gather({child, inner, span.raised_by, span.baseline, span.text_path, span.depth + 1});
    }
    spans_[index].end = characters_.size();
  }

  void add_characters(std::string_view text, std::size_t span) {
    const bool collapses = !spans_[span].style->keeps_spaces();
    for (const std::string_view character : characters_of(text.substr(0, 4 * kMostCharacters))) {
      const bool is_space = is_ascii_whitespace(character[0]);
      if (is_space && collapses && (characters_.empty() || ends_in_collapsible_space_)) continue;
      if (characters_.size() == kMostCharacters) return;
      characters_.push_back({is_space ? " " : character, span});
      ends_in_collapsible_space_ = is_space && collapses;
    }
  }

  // An inner span comes later, and so overrides an outer one.
  void read_positions(const Span& span) {
    const Lengths lengths{*span.style, viewport_};
    const std::span<Character> own = std::span(characters_).subspan(span.first, span.end - span.first);
    const auto read = [&](const dom::Name& name, Axis axis, std::optional<float> Character::* field) {
      const std::vector<Length> list = Length::parse_list(span.element->attribute_or_empty(name));
      for (std::size_t index = 0; index < std::min(list.size(), own.size()); ++index) {
        own[index].*field = lengths.resolve(list[index], axis);
      }
    };
    read("x"_name, Axis::x, &Character::x);
    read("y"_name, Axis::y, &Character::y);
    read("dx"_name, Axis::x, &Character::dx);
    read("dy"_name, Axis::y, &Character::dy);
    const std::vector<float> angles = parse_numbers(span.element->attribute_or_empty("rotate"_name));
    for (std::size_t index = 0; !angles.empty() && index < own.size(); ++index) {
      own[index].degrees = angles[std::min(index, angles.size() - 1)];
    }
  }

  void cut_into_pieces() {
    for (std::size_t index = 0; index < characters_.size(); ++index) {
      const Character& character = characters_[index];
      const Span& span = spans_[character.span];
      if (index == 0 || character.is_moved() || span.text_path != nullptr ||
          characters_[index - 1].span != character.span ||
          characters_[index - 1].degrees != character.degrees)
        pieces_.push_back({{span.element, span.style, {}, span.style->letter_spacing().px}, index});
      pieces_.back().run.text += character.text;
    }
    for (Piece& piece : pieces_) {
      piece.run.advance = piece.run.advance_of(piece.run.text);
    }
  }

  // https://svgwg.org/svg2-draft/text.html#TextElementTextLengthAttribute
  void fit_to_text_length(const Span& span) {
    const float wanted =
        Lengths{*span.style, viewport_}.read(*span.element, "textLength"_name, Axis::x).value_or(0);
    if (wanted <= 0 || span.first >= span.end) return;
    const std::span<Piece> own(std::ranges::lower_bound(pieces_, span.first, {}, &Piece::first),
                               std::ranges::lower_bound(pieces_, span.end, {}, &Piece::first));
    float natural = 0;
    for (const Piece& piece : own) {
      natural += piece.run.advance * piece.stretch;
    }
    const bool stretches = span.element->attribute_or_empty("lengthAdjust"_name) == "spacingAndGlyphs";
    if (natural <= 0 || (!stretches && span.end - span.first < 2)) return;
    const float gap = stretches ? 0 : (wanted - natural) / static_cast<float>(span.end - span.first - 1);
    for (Piece& piece : own) {
      if (stretches) piece.stretch *= wanted / natural;
      piece.run.spacing += gap;
      piece.run.advance = piece.run.advance_of(piece.run.text) - (&piece == &own.back() ? gap : 0);
    }
  }

  // A chunk starts at an absolute position, and is anchored as a whole.
  void place_chunk(std::span<Piece> chunk, Point& pen) {
    const Span& first_span = span_of(chunk[0]);
    if (first_span.text_path != nullptr) pen = {};
    for (Piece& piece : chunk) {
      const Character& first = characters_[piece.first];
      piece.position = {
          first.x.value_or(pen.x) + first.dx.value_or(0),
          (first_span.text_path != nullptr ? pen.y : first.y.value_or(pen.y)) + first.dy.value_or(0)};
      pen = piece.position + Point{piece.run.advance * piece.stretch, 0};
    }
    const float share = static_cast<float>(first_span.style->text_anchor()) / 2;
    const float shift =
        (chunk[0].position.x - pen.x) * (first_span.style->is_right_to_left() ? 1 - share : share);
    for (Piece& piece : chunk) {
      const Span& span = span_of(piece);
      const float degrees = characters_[piece.first].degrees.value_or(0);
      piece.position =
          piece.position + Point{shift, drop_to_alphabetic(span.baseline, piece.run) - span.raised_by};
      piece.run.to_text = Transform{Transform::Kind::rotate, {degrees}}.matrix() * Affine{.a = piece.stretch};
    }
    if (first_span.text_path != nullptr)
      return place_on_path(chunk, *first_span.text_path, {*first_span.style, viewport_});
    for (Piece& piece : chunk) {
      piece.run.to_text = Affine::translation(piece.position) * piece.run.to_text;
      runs_.push_back(std::move(piece.run));
    }
  }

  // https://svgwg.org/svg2-draft/text.html#TextpathLayoutRules. Each piece is one character.
  void place_on_path(std::span<Piece> chunk, const dom::Element& text_path, const Lengths& lengths) {
    dom::Element* shape = paint::referenced_element(text_path, href_of(text_path));
    if (shape == nullptr || !shape->is_svg("path"_name)) return;
    const Outline outline = outline_of(*shape, lengths);
    steps_on_paths_ += outline.path->size() * (chunk.size() + 1);
    if (steps_on_paths_ > kMostStepsOnPath) return;
    path::Path path = *outline.path;
    path.transform(parse_transform(shape->attribute_or_empty("transform"_name)));
    const auto length = static_cast<float>(path::length_of(path));
    const float start =
        Lengths{lengths.style, {length, length}}.read(text_path, "startOffset"_name, Axis::x).value_or(0);
    for (Piece& piece : chunk) {
      const float half = piece.run.advance * piece.stretch / 2;
      const float middle = start + piece.position.x + half;
      if (middle < 0 || middle > length) continue;
      const path::PointOnPath at = path::point_at(path, middle);
      piece.run.to_text = Affine::translation(at.point) * turned(at.radians) *
                          Affine::translation({-half, piece.position.y}) * piece.run.to_text;
      runs_.push_back(std::move(piece.run));
    }
  }

  const Size viewport_;
  const StyleOfChild& style_of_;
  std::vector<Span> spans_;
  std::vector<Character> characters_;
  bool ends_in_collapsible_space_ = false;
  std::vector<Piece> pieces_;
  std::size_t steps_on_paths_ = 0;
  std::vector<TextRun> runs_;
};

}  // namespace

std::vector<TextRun> lay_out_text(dom::Element& text, const style::StyleRef& style, Size viewport,
                                  const StyleOfChild& style_of) {
  return TextLayout(viewport, style_of).lay_out(text, style);
}

}  // namespace bulkhead::svg
