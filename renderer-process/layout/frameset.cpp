// A <frameset> cuts its area into a grid, with a frame or another frameset in each cell:
// https://html.spec.whatwg.org/multipage/rendering.html#frames-and-framesets

#include <charconv>
#include <numeric>

#include "common/text.h"
#include "renderer-process/layout/formatting_contexts.h"
#include "renderer-process/layout/sizing.h"
#include "renderer-process/style/cascade/presentational_hints.h"

namespace bulkhead::layout {
namespace {

constexpr int kUsualBorder = 6;  // As in Chromium.

struct Dimension {
  enum class Unit { pixels, percent, share };

  double amount = 1;
  Unit unit = Unit::share;
};

// https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#lists-of-dimensions
std::vector<Dimension> parse_dimensions(std::string_view list) {
  std::vector<Dimension> dimensions;
  while (!list.empty()) {
    const std::size_t comma = std::min(list.find(','), list.size());
    const std::string_view text = trim(list.substr(0, comma));
    list.remove_prefix(std::min(comma + 1, list.size()));
    const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
    double amount = 0;
    std::from_chars(text.data(), text.data() + digits, amount);
    amount = std::min<double>(amount, style::kLongestLength);
    const std::string_view suffix = trim(text.substr(digits));
    if (text.empty() || suffix.starts_with('*')) {
      dimensions.push_back({std::max(std::floor(amount), 1.0), Dimension::Unit::share});
    } else {
      dimensions.push_back(
          {amount, suffix.starts_with('%') ? Dimension::Unit::percent : Dimension::Unit::pixels});
    }
  }
  return dimensions.empty() ? std::vector<Dimension>(1) : dimensions;
}

// Pixels are served first, then percentages, then shares. The last kind that is present takes up the slack.
// https://html.spec.whatwg.org/multipage/rendering.html#convert-a-list-of-dimensions-to-a-list-of-pixel-values
std::vector<float> track_sizes(std::string_view list, float length, float border) {
  const std::vector<Dimension> dimensions = parse_dimensions(list);
  const double room = std::max(length - border * static_cast<float>(dimensions.size() - 1), 0.0F);
  const Dimension::Unit last_unit = std::ranges::max(dimensions, {}, &Dimension::unit).unit;
  std::vector<float> sizes(dimensions.size());
  double left = room;
  for (const Dimension::Unit unit :
       {Dimension::Unit::pixels, Dimension::Unit::percent, Dimension::Unit::share}) {
    const auto wanted_by = [&](const Dimension& each) {
      return each.unit != unit                  ? 0
             : unit == Dimension::Unit::percent ? each.amount * room / 100
                                                : each.amount;
    };
    const double wanted =
        std::transform_reduce(dimensions.begin(), dimensions.end(), 0.0, std::plus(), wanted_by);
    if (wanted <= 0) continue;
    const double available = unit == last_unit ? left : std::min(left, wanted);
    std::size_t last = 0;
    for (std::size_t at = 0; at < sizes.size(); ++at) {
      if (wanted_by(dimensions[at]) <= 0) continue;
      sizes[at] = static_cast<float>(std::floor(wanted_by(dimensions[at]) * available / wanted));
      left -= sizes[at];
      last = at;
    }
    if (unit == last_unit) sizes[last] += static_cast<float>(left);
  }
  return sizes;
}

// A frameset that says nothing follows the one around it.
float border_between_frames(const dom::Element& frameset) {
  std::optional<bool> has_border;
  std::optional<int> width;
  for (const dom::Element* at = &frameset; at != nullptr && at->is_html("frameset"_name);
       at = at->parent_element()) {
    if (const dom::Name* value = at->attribute("frameborder"_name); value != nullptr && !has_border)
      has_border = *value != "0" && !equals_ignoring_case(*value, "no");
    if (!width) width = style::count_in_attribute(*at, "border");
  }
  return has_border.value_or(true) ? static_cast<float>(width.value_or(kUsualBorder)) : 0;
}

}  // namespace

float lay_out_frameset(Box& box, const Interior& interior) {
  const dom::Element& element = *box.element();
  const float border = border_between_frames(element);
  const float height = interior.height.value_or(0);
  GridTrackSizes tracks{track_sizes(element.attribute_or_empty("cols"_name), interior.width, border),
                        track_sizes(element.attribute_or_empty("rows"_name), height, border)};
  std::size_t index = 0;
  Point corner;
  for (Box* child : box.children()) {
    const std::size_t row = index / tracks.columns.size();
    const std::size_t column = index++ % tracks.columns.size();
    const bool has_cell = row < tracks.rows.size();
    const Size size = has_cell ? Size{tracks.columns[column], tracks.rows[row]} : Size();
    resolve_edges(*child, {size.width, size.height});
    lay_out(*child, {{size.width, size.height}, size.width, size.height});
    child->mutable_rect() = Rect::at(has_cell ? corner : Point(), size);
    corner = column + 1 < tracks.columns.size() ? corner + Point{size.width + border, 0}
                                                : Point{0, corner.y + size.height + border};
  }
  box.mutable_extras().tracks = std::make_unique<GridTrackSizes>(std::move(tracks));
  return height;
}

}  // namespace bulkhead::layout
