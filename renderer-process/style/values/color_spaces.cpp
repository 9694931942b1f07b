#include "renderer-process/style/values/color_spaces.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "common/text.h"

namespace bulkhead::style {
namespace {

using Matrix = std::array<Channels, 3>;

constexpr double kTurn = 360;
constexpr double kRadiansPerHue = std::numbers::pi / 180;

// From each space's linear channels to sRGB's.
constexpr Matrix kFromDisplayP3{{{1.2249401763, -0.2249401763, 0},
                                 {-0.0420569547, 1.0420569547, 0},
                                 {-0.0196375546, -0.0786360456, 1.0982736002}}};
constexpr Matrix kFromXyzD65{{{3.2409699419, -1.5373831776, -0.4986107603},
                              {-0.9692436363, 1.8759675015, 0.0415550574},
                              {0.0556300797, -0.2039769589, 1.0569715142}}};
constexpr Matrix kFromXyzD50{{{3.1341359570, -1.6173863322, -0.4906619460},
                              {-0.9787955029, 1.9162545673, 0.0334427312},
                              {0.0719553799, -0.2289768264, 1.4053860583}}};
constexpr Matrix kFromCones{{{4.0767416621, -3.3077115913, 0.2309699292},
                             {-1.2684380046, 2.6097574011, -0.3413193965},
                             {-0.0041960863, -0.7034186147, 1.7076147010}}};

// To the cube roots of the cones' responses.
constexpr Matrix kFromOklab{
    {{1, 0.3963377774, 0.2158037573}, {1, -0.1055613458, -0.0638541728}, {1, -0.0894841775, -1.2914855480}}};

// CIE Lab's white, and the point below which its curve is a straight line.
constexpr Channels kD50White{0.9642956764, 1, 0.8251046025};
constexpr double kLabKnee = 6.0 / 29;

Channels multiply(const Matrix& matrix, const Channels& v) {
  const auto row = [&](const Channels& r) { return r[0] * v[0] + r[1] * v[1] + r[2] * v[2]; };
  return {row(matrix[0]), row(matrix[1]), row(matrix[2])};
}

// What multiply() turns into `product`, by Cramer's rule.
Channels solve(const Matrix& matrix, const Channels& product) {
  const auto determinant = [](const Matrix& m) {
    return m[0][0] * (m[1][1] * m[2][2] - m[1][2] * m[2][1]) -
           m[0][1] * (m[1][0] * m[2][2] - m[1][2] * m[2][0]) +
           m[0][2] * (m[1][0] * m[2][1] - m[1][1] * m[2][0]);
  };
  const auto unknown = [&](std::size_t column) {
    Matrix replaced = matrix;
    for (std::size_t row = 0; row < replaced.size(); ++row) {
      replaced[row][column] = product[row];
    }
    return determinant(replaced) / determinant(matrix);
  };
  return {unknown(0), unknown(1), unknown(2)};
}

Channels each(const Channels& channels, double (*change)(double)) {
  return {change(channels[0]), change(channels[1]), change(channels[2])};
}

Channels unchanged(const Channels& channels) {
  return channels;
}

Channels gamma_encoded(const Channels& linear) {
  return each(linear, [](double value) {
    const double size = std::abs(value);
    return std::copysign(size <= 0.0031308 ? 12.92 * size : 1.055 * std::pow(size, 1 / 2.4) - 0.055, value);
  });
}

Channels linearized(const Channels& encoded) {
  return each(encoded, [](double value) {
    const double size = std::abs(value);
    return std::copysign(size <= 0.04045 ? size / 12.92 : std::pow((size + 0.055) / 1.055, 2.4), value);
  });
}

double within_turn(double hue) {
  return std::fmod(std::fmod(hue, kTurn) + kTurn, kTurn);
}

// A grey has no hue, which is written as NaN. This much colour is only an error of rounding.
constexpr double kLeastChroma = 1e-4;

double hue_of(const Channels& rgb) {
  const auto [least, most] = std::ranges::minmax(rgb);
  const double range = most - least;
  if (range < kLeastChroma) return NAN;
  const auto [red, green, blue] = rgb;
  return within_turn(60 * (most == red     ? (green - blue) / range
                           : most == green ? (blue - red) / range + 2
                                           : (red - green) / range + 4));
}

Channels hsl_to_srgb(const Channels& hsl) {
  const double lightness = hsl[2] / 100;
  const double reach = std::clamp(hsl[1] / 100, 0.0, 1.0) * std::min(lightness, 1 - lightness);
  const auto channel = [&](double shift) {
    const double sector = std::fmod(shift + within_turn(hsl[0]) / 30, 12);
    return lightness - reach * std::clamp(std::min(sector - 3, 9 - sector), -1.0, 1.0);
  };
  return {channel(0), channel(8), channel(4)};
}

Channels srgb_to_hsl(const Channels& rgb) {
  const auto [least, most] = std::ranges::minmax(rgb);
  const double lightness = (least + most) / 2;
  const double room = std::min(lightness, 1 - lightness);
  return {hue_of(rgb), room <= 0 ? 0 : 100 * (most - lightness) / room, 100 * lightness};
}

Channels hwb_to_srgb(const Channels& hwb) {
  const double scale = std::max(hwb[1] + hwb[2], 100.0);
  Channels rgb = hsl_to_srgb({hwb[0], 100, 50});
  for (double& channel : rgb) {
    channel = std::lerp(hwb[1] / scale, 1 - hwb[2] / scale, channel);
  }
  return rgb;
}

Channels srgb_to_hwb(const Channels& rgb) {
  return {hue_of(rgb), 100 * std::ranges::min(rgb), 100 * (1 - std::ranges::max(rgb))};
}

Channels oklab_to_srgb(const Channels& lab) {
  const Channels cones = each(multiply(kFromOklab, lab), [](double root) { return root * root * root; });
  return gamma_encoded(multiply(kFromCones, cones));
}

Channels srgb_to_oklab(const Channels& rgb) {
  return solve(kFromOklab,
               each(solve(kFromCones, linearized(rgb)), [](double cone) { return std::cbrt(cone); }));
}

Channels lab_to_srgb(const Channels& lab) {
  const double y = (lab[0] + 16) / 116;
  const Channels xyz = each({y + lab[1] / 500, y, y - lab[2] / 200}, [](double t) {
    return t > kLabKnee ? t * t * t : 3 * kLabKnee * kLabKnee * (t - 4.0 / 29);
  });
  return gamma_encoded(multiply(kFromXyzD50, {xyz[0] * kD50White[0], xyz[1], xyz[2] * kD50White[2]}));
}

Channels srgb_to_lab(const Channels& rgb) {
  const Channels xyz = solve(kFromXyzD50, linearized(rgb));
  const Channels f = each({xyz[0] / kD50White[0], xyz[1], xyz[2] / kD50White[2]}, [](double t) {
    return t > kLabKnee * kLabKnee * kLabKnee ? std::cbrt(t) : t / (3 * kLabKnee * kLabKnee) + 4.0 / 29;
  });
  return {116 * f[1] - 16, 500 * (f[0] - f[1]), 200 * (f[1] - f[2])};
}

template <Channels (*rectangular_to_srgb)(const Channels&)>
Channels polar_to_srgb(const Channels& lch) {
  const double chroma = std::max(lch[1], 0.0);
  const double angle = lch[2] * kRadiansPerHue;
  return rectangular_to_srgb({lch[0], chroma * std::cos(angle), chroma * std::sin(angle)});
}

template <Channels (*srgb_to_rectangular)(const Channels&)>
Channels srgb_to_polar(const Channels& rgb) {
  const auto [lightness, a, b] = srgb_to_rectangular(rgb);
  const double hue = within_turn(std::atan2(b, a) / kRadiansPerHue);
  return {lightness, std::hypot(a, b), std::isnan(hue_of(rgb)) ? NAN : hue};
}

template <const Matrix& matrix>
Channels xyz_to_srgb(const Channels& xyz) {
  return gamma_encoded(multiply(matrix, xyz));
}

template <const Matrix& matrix>
Channels srgb_to_xyz(const Channels& rgb) {
  return solve(matrix, linearized(rgb));
}

constexpr ColorSpace kSpaces[] = {
    {"rgb",
     true,
     "rgb",
     {255, 255, 255},
     [](const Channels& own) { return each(own, [](double level) { return level / 255; }); },
     [](const Channels& rgb) { return each(rgb, [](double share) { return share * 255; }); }},
    {"hsl", true, "hsl", {kTurn, 100, 100}, hsl_to_srgb, srgb_to_hsl},
    {"hwb", true, "hwb", {kTurn, 100, 100}, hwb_to_srgb, srgb_to_hwb},
    {"oklab", true, "lab", {1, 0.4, 0.4}, oklab_to_srgb, srgb_to_oklab},
    {"oklch", true, "lch", {1, 0.4, kTurn}, polar_to_srgb<oklab_to_srgb>, srgb_to_polar<srgb_to_oklab>},
    {"lab", true, "lab", {100, 125, 125}, lab_to_srgb, srgb_to_lab},
    {"lch", true, "lch", {100, 150, kTurn}, polar_to_srgb<lab_to_srgb>, srgb_to_polar<srgb_to_lab>},
    {"srgb", false, "rgb", {1, 1, 1}, unchanged, unchanged},
    {"srgb-linear", false, "rgb", {1, 1, 1}, gamma_encoded, linearized},
    {"display-p3",
     false,
     "rgb",
     {1, 1, 1},
     [](const Channels& own) { return gamma_encoded(multiply(kFromDisplayP3, linearized(own))); },
     [](const Channels& rgb) { return gamma_encoded(solve(kFromDisplayP3, linearized(rgb))); }},
    {"xyz", false, "xyz", {1, 1, 1}, xyz_to_srgb<kFromXyzD65>, srgb_to_xyz<kFromXyzD65>},
    {"xyz-d65", false, "xyz", {1, 1, 1}, xyz_to_srgb<kFromXyzD65>, srgb_to_xyz<kFromXyzD65>},
    {"xyz-d50", false, "xyz", {1, 1, 1}, xyz_to_srgb<kFromXyzD50>, srgb_to_xyz<kFromXyzD50>}};

// https://drafts.csswg.org/css-color/#hue-interpolation
double mix_hues(double from, double to, double progress, InterpolationMethod::HuePath path) {
  using enum InterpolationMethod::HuePath;
  if (std::isnan(from)) from = std::isnan(to) ? 0 : to;
  if (std::isnan(to)) to = from;
  const double ahead = within_turn(to - from);
  const bool goes_ahead = path == shorter  ? ahead <= kTurn / 2
                          : path == longer ? ahead >= kTurn / 2
                                           : path == increasing || ahead == 0;
  const double arc = path == longer && ahead == 0 ? kTurn : goes_ahead ? ahead : ahead - kTurn;
  return from + arc * progress;
}

}  // namespace

const ColorSpace* ColorSpace::named(std::string_view name) {
  const ColorSpace* found = std::ranges::find(kSpaces, name, &ColorSpace::name);
  return found == std::end(kSpaces) ? nullptr : found;
}

PreciseColor PreciseColor::of(display::Color color) {
  return {{color.red / 255.0, color.green / 255.0, color.blue / 255.0}, color.alpha};
}

Color PreciseColor::rounded() const {
  constexpr double kRoundingError = 1e-9;  // A level such as 178.5 must go up.
  const auto byte = [](double value) {
    return static_cast<std::uint8_t>(
        std::lround(std::clamp(std::isnan(value) ? 0 : value, 0.0, 1.0) * 255 + kRoundingError));
  };
  return {{byte(srgb[0]), byte(srgb[1]), byte(srgb[2]), static_cast<float>(alpha)}};
}

std::optional<InterpolationMethod> InterpolationMethod::parse(Tokens tokens) {
  if (tokens.size() < 2 || !tokens[0].is_keyword("in") || tokens[1].kind != Token::Kind::identifier)
    return std::nullopt;
  const ColorSpace* space = ColorSpace::named(to_ascii_lower(tokens[1].text));
  if (space == nullptr || space->name == "rgb") return std::nullopt;
  if (tokens.size() == 2) return InterpolationMethod{space};

  constexpr std::string_view kPaths[] = {"shorter", "longer", "increasing", "decreasing"};
  const auto* path =
      std::ranges::find_if(kPaths, [&](std::string_view name) { return tokens[2].is_keyword(name); });
  const bool has_hue = space->channel_names.find('h') != std::string_view::npos;
  if (!has_hue || path == std::end(kPaths) || !is_keyword(tokens.subspan(3), "hue")) return std::nullopt;
  return InterpolationMethod{space, static_cast<HuePath>(path - kPaths)};
}

// Each colour counts for as much as it is opaque.
PreciseColor InterpolationMethod::mix(const PreciseColor& from, const PreciseColor& to,
                                      double progress) const {
  const double alpha = std::lerp(from.alpha, to.alpha, progress);
  if (alpha == 0) return {.alpha = 0};
  const Channels first = space->from_srgb(from.srgb);
  const Channels second = space->from_srgb(to.srgb);
  Channels mixed{};
  for (std::size_t at = 0; at < mixed.size(); ++at) {
    mixed[at] = space->channel_names[at] == 'h'
                    ? mix_hues(first[at], second[at], progress, hue_path)
                    : std::lerp(first[at] * from.alpha, second[at] * to.alpha, progress) / alpha;
  }
  return {space->to_srgb(mixed), alpha};
}

}  // namespace bulkhead::style
