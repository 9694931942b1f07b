#include "renderer-process/layout/table/row_heights.h"

#include <algorithm>
#include <vector>

#include "renderer-process/layout/constraints.h"

namespace bulkhead::layout {
namespace {

// Shares `extra` among the bands by their weights. False if they all weigh nothing.
bool share_by(std::span<TableBand> bands, float extra, auto weight_of) {
  std::vector<float> weights;
  double weight_left = 0;
  for (const TableBand& band : bands) {
    weight_left += weights.emplace_back(weight_of(band));
  }
  if (weight_left <= 0) return false;
  for (std::size_t at = 0; at < bands.size(); ++at) {
    if (weights[at] <= 0) continue;
    const float share = snap(static_cast<float>(extra * std::min(weights[at] / weight_left, 1.0)));
    bands[at].height += share;
    extra -= share;
    weight_left -= weights[at];
  }
  return true;
}

// Among the bands that `is_chosen` picks: in proportion to their heights, or equally if they have none.
bool share_among(std::span<TableBand> bands, float extra, auto is_chosen) {
  return share_by(bands, extra, [&](const TableBand& band) { return is_chosen(band) ? band.height : 0; }) ||
         share_by(bands, extra, [&](const TableBand& band) { return is_chosen(band) ? 1.0F : 0; });
}

// Brings the bands up to their percentages, as far as `extra` goes, and gives what is left of it.
float satisfy_percentages(std::span<TableBand> bands, float extra, float base) {
  const auto lack_of = [&](const TableBand& band) {
    return std::max(snap(band.percent * base / 100) - band.height, 0.0F);
  };
  float percent_left = 100;
  float lacking = 0;
  for (TableBand& band : bands) {
    band.percent = std::min(band.percent, percent_left);
    percent_left -= band.percent;
    lacking += lack_of(band);
  }
  const float given = std::min(lacking, extra);
  share_by(bands, given, lack_of);
  return extra - given;
}

}  // namespace

void TableBand::ask_for(const style::Length& wanted) {
  is_constrained |= wanted.is_length();
  if (wanted.is_length() && wanted.has_percent) percent = std::max(percent, wanted.percent);
}

void grow_rows(std::span<TableBand> rows, float extra, std::optional<float> base) {
  if (extra > 0 && base) extra = satisfy_percentages(rows, extra, *base);
  if (extra <= 0) return;
  if (share_among(rows, extra, [](const TableBand& row) { return !row.is_constrained; })) return;
  if (share_among(rows, extra, [](const TableBand& row) { return row.height == 0; })) return;
  share_among(rows, extra, [](const TableBand& /*row*/) { return true; });
}

void grow_rows_under_cell(std::span<TableBand> rows, float extra) {
  if (extra <= 0) return;
  if (share_by(rows, extra, [](const TableBand& row) { return row.is_constrained ? 0 : row.height; })) return;
  if (!share_by(rows, extra, [](const TableBand& row) { return row.height; })) rows.back().height += extra;
}

void grow_sections(std::span<TableBand> sections, float extra, float base) {
  if (extra > 0) extra = satisfy_percentages(sections, extra, base);
  if (extra <= 0) return;
  const bool has_body = std::ranges::any_of(sections, &TableBand::is_body);
  const auto may_grow = [&](const TableBand& section) { return section.is_body || !has_body; };
  const auto is_automatic = [&](const TableBand& section) {
    return may_grow(section) && !section.is_constrained;
  };
  const auto has_no_percentage = [&](const TableBand& section) {
    return may_grow(section) && section.percent == 0;
  };
  if (!share_among(sections, extra, is_automatic) && !share_among(sections, extra, has_no_percentage))
    share_among(sections, extra, may_grow);
}

}  // namespace bulkhead::layout
