#include "tools/experiments/runner/statistics.h"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bulkhead::experiments {
namespace {

constexpr double kErrorRate = 0.05;

// A few runs can agree closely by chance, and nobody would change a setting for less than this share.
constexpr double kLeastDifference = 0.01;

struct Sample {
  explicit Sample(std::span<const double> runs)
      : count(static_cast<double>(runs.size())), mean(std::reduce(runs.begin(), runs.end()) / count) {
    for (const double value : runs) {
      variance_of_mean += (value - mean) * (value - mean) / (count - 1) / count;
    }
  }

  double count;
  double mean;
  double variance_of_mean = 0;
};

Interval interval_around(double mean, double variance, double degrees_of_freedom, double error_rate) {
  // Runs that all agree have no spread to scale. A damaged file may hold values that overflow.
  if (!std::isnormal(variance) || !std::isnormal(degrees_of_freedom)) return {mean, mean, mean};
  const double t = boost::math::quantile(boost::math::students_t(degrees_of_freedom), 1 - error_rate / 2);
  const double margin = t * std::sqrt(variance);
  return {mean, mean - margin, mean + margin};
}

}  // namespace

std::optional<Interval> interval_of(std::span<const double> runs) {
  if (runs.size() < 2) return std::nullopt;
  const Sample sample(runs);
  return interval_around(sample.mean, sample.variance_of_mean, sample.count - 1, kErrorRate);
}

std::optional<Interval> difference_of(std::span<const double> left, std::span<const double> right,
                                      std::size_t comparisons) {
  if (left.size() < 2 || right.size() < 2) return std::nullopt;
  const Sample one(left);
  const Sample other(right);
  const double variance = one.variance_of_mean + other.variance_of_mean;
  // The Welch-Satterthwaite equation.
  const auto weight = [variance](const Sample& sample) {
    return std::pow(sample.variance_of_mean / variance, 2) / (sample.count - 1);
  };
  const double degrees_of_freedom = variance > 0 ? 1 / (weight(one) + weight(other)) : 1;
  return interval_around(one.mean - other.mean, variance, degrees_of_freedom,
                         kErrorRate / static_cast<double>(std::max<std::size_t>(comparisons, 1)));
}

bool is_clearly_less(std::span<const double> left, std::span<const double> right, std::size_t comparisons) {
  const std::optional<Interval> lead = difference_of(right, left, comparisons);
  return lead && lead->low > 0 && lead->mean > kLeastDifference * Sample(right).mean;
}

}  // namespace bulkhead::experiments
