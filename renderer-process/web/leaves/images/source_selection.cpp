#include "renderer-process/web/leaves/images/source_selection.h"

#include "common/numbers.h"
#include "common/text.h"
#include "renderer-process/style/sheets/conditions.h"
#include "renderer-process/style/values/parsing.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

constexpr std::string_view kSpaces = " \t\n\f\r";

struct Candidate {
  std::string_view url;
  float density = 1;
  bool is_by_width = false;
};

// https://html.spec.whatwg.org/multipage/images.html#parsing-a-sizes-attribute
float slot_width(std::string_view sizes, Size viewport) {
  const std::vector<style::Token> tokens = style::tokenize(sizes);
  for (const style::Tokens entry : style::split_at(tokens, ',')) {
    const std::optional<style::Length> width =
        entry.empty() ? std::nullopt : style::pixels(entry.last(1), {.viewport = viewport});
    if (width && width->px >= 0 && style::media_matches(entry.first(entry.size() - 1), viewport))
      return width->px;
  }
  return viewport.width;
}

// From descriptors such as "2x" or "640w". Nothing if they are not valid.
std::optional<float> density_from(std::string_view descriptors, float slot) {
  std::optional<float> density;
  for (const std::string_view descriptor : split(descriptors, kSpaces)) {
    const std::optional<double> number = parse_number<double>(descriptor.substr(0, descriptor.size() - 1));
    if (descriptor.ends_with('h') && number) continue;
    if (density || !(number > 0) || (!descriptor.ends_with('x') && !descriptor.ends_with('w')))
      return std::nullopt;
    density = static_cast<float>(descriptor.ends_with('x') ? *number : *number / slot);
  }
  return density.value_or(1);
}

// A URL may hold commas, so it ends only at white space:
// https://html.spec.whatwg.org/multipage/images.html#parsing-a-srcset-attribute
std::vector<Candidate> candidates_of(const dom::Element& element, Size viewport) {
  const float slot = slot_width(element.attribute_or_empty("sizes"_name), viewport);
  std::string_view rest = element.attribute_or_empty("srcset"_name);
  const auto take_until = [&rest](std::size_t end) {
    const std::string_view taken = rest.substr(0, end);
    rest.remove_prefix(taken.size());
    return taken;
  };
  std::vector<Candidate> candidates;
  for (;;) {
    take_until(rest.find_first_not_of(", \t\n\f\r"));
    if (rest.empty()) return candidates;
    const std::string_view url = take_until(rest.find_first_of(kSpaces));
    const std::string_view descriptors = url.ends_with(',') ? "" : take_until(rest.find(','));
    if (const std::optional<float> density = density_from(descriptors, slot))
      candidates.push_back({url.substr(0, url.find_last_not_of(',') + 1), *density,
                            descriptors.find('w') != std::string_view::npos});
  }
}

bool is_suitable(const dom::Element& source, Size viewport) {
  constexpr std::string_view kTypes =
      "image/png image/apng image/jpeg image/jpg image/gif image/webp image/bmp image/x-icon "
      "image/vnd.microsoft.icon image/svg+xml";
  const std::string_view type = trim(source.attribute_or_empty("type"_name));
  const std::optional<MimeType> parsed = MimeType::parse(type);
  return (type.empty() || (parsed && std::ranges::count(split(kTypes), parsed->essence()) > 0)) &&
         style::media_matches(style::tokenize(source.attribute_or_empty("media"_name)), viewport);
}

const dom::Element* picture_around(const dom::Element& image) {
  const dom::Element* parent = image.parent_element();
  return parent != nullptr && parent->is_html("picture"_name) ? parent : nullptr;
}

std::vector<Candidate> source_set_of(const dom::Element& image, Size viewport) {
  const dom::Element* picture = picture_around(image);
  for (const dom::Element* source = picture != nullptr ? picture->first_element_child() : &image;
       source != &image; source = source->next_element_sibling()) {
    if (!source->is_html("source"_name) || !is_suitable(*source, viewport)) continue;
    if (std::vector<Candidate> candidates = candidates_of(*source, viewport); !candidates.empty())
      return candidates;
  }
  std::vector<Candidate> candidates = candidates_of(image, viewport);
  const std::string_view src = trim(image.attribute_or_empty("src"_name));
  if (!src.empty() && std::ranges::none_of(candidates, &Candidate::is_by_width)) candidates.push_back({src});
  return candidates;
}

}  // namespace

bool uses_srcset_or_picture(const dom::Element& image) {
  return image.has_attribute("srcset"_name) || picture_around(image) != nullptr;
}

ImageSource select_image_source(const dom::Element& image, View& view) {
  // Measuring a frame's viewport may lay out its parent, which a plain `src` does not need.
  const std::vector<Candidate> candidates =
      source_set_of(image, uses_srcset_or_picture(image) ? view.viewport() : Size());
  if (candidates.empty()) return {};

  // The screen has one pixel for each CSS pixel, so the best is the least dense of those that are sharp
  // enough.
  const auto rank = [](const Candidate& each) {
    return std::pair(each.density < 1, std::abs(each.density - 1));
  };
  const Candidate& best = *std::ranges::min_element(candidates, {}, rank);
  return {image.document().resolve(best.url), best.density};
}

}  // namespace bulkhead::web
