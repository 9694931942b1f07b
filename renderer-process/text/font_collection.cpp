#include "renderer-process/text/font_collection.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "common/text.h"

namespace bulkhead::text {
namespace {

constexpr float kNormalWeight = 400;
constexpr float kMediumWeight = 500;

// Whether the search comes to it in its first, second or third pass, and then how far from what is wanted.
using Distance = std::pair<int, float>;

Distance stretch_distance(const FaceTraits& face, float wanted) {
  const Range<float> range = face.stretch.value_or(Range<float>{kNormalStretch, kNormalStretch});
  const float nearest = std::clamp(wanted, range.first, range.last);
  const bool is_preferred_side = wanted <= kNormalStretch ? nearest <= wanted : nearest >= wanted;
  return {is_preferred_side ? 0 : 1, std::abs(nearest - wanted)};
}

Distance weight_distance(const FaceTraits& face, float wanted) {
  const Range<float> range = face.weight.value_or(Range<float>{kNormalWeight, kNormalWeight});
  const float nearest = std::clamp(wanted, range.first, range.last);
  const float gap = std::abs(nearest - wanted);
  if (wanted < kNormalWeight) return {nearest <= wanted ? 0 : 1, gap};
  if (wanted > kMediumWeight) return {nearest >= wanted ? 0 : 1, gap};
  return {nearest > kMediumWeight ? 2 : nearest < wanted ? 1 : 0, gap};
}

}  // namespace

bool FaceTraits::covers(char32_t character) const {
  return characters.empty() || std::ranges::any_of(characters, [&](const Range<char32_t>& range) {
           return range.contains(character);
         });
}

bool FontCollection::has_family(std::string_view family) const {
  return std::ranges::any_of(
      faces_, [&](const DeclaredFace& face) { return equals_ignoring_case(face.traits->family, family); });
}

std::vector<const DeclaredFace*> FontCollection::match(std::string_view family,
                                                       const FontDescription& wanted) const {
  std::vector<const DeclaredFace*> nearest;
  std::tuple<Distance, bool, Distance> least;
  // Of two faces that are equally near, the later comes first.
  for (const DeclaredFace& face : faces_) {
    const FaceTraits& traits = *face.traits;
    if (!equals_ignoring_case(traits.family, family)) continue;
    const std::tuple distance{stretch_distance(traits, wanted.stretch), traits.is_italic != wanted.is_italic,
                              weight_distance(traits, static_cast<float>(wanted.weight))};
    if (nearest.empty() || distance < least) {
      nearest.clear();
      least = distance;
    }
    if (distance == least) nearest.insert(nearest.begin(), &face);
  }
  return nearest;
}

}  // namespace bulkhead::text
