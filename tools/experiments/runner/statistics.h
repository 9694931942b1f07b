// What a few repeats can show, and what they cannot. Each list has one value for each run. Any thread.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

namespace bulkhead::experiments {

// A mean, and its 95% confidence interval.
struct Interval {
  double mean;
  double low;
  double high;
};

// By Student's t. None for fewer than two runs, which say nothing about the noise.
std::optional<Interval> interval_of(std::span<const double> runs);

// For the mean of `left` less the mean of `right`, by Welch's t. None unless each has two runs. Where one
// conclusion rests on several comparisons, each interval widens so that all hold together (Bonferroni).
std::optional<Interval> difference_of(std::span<const double> left, std::span<const double> right,
                                      std::size_t comparisons = 1);

// Whether the runs show that `left` is less than `right`. If neither is less than the other, they tie.
bool is_clearly_less(std::span<const double> left, std::span<const double> right,
                     std::size_t comparisons = 1);

}  // namespace bulkhead::experiments
