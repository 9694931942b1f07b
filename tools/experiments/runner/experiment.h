// What an experiment has to say for the runner to sweep it, save it and report on it. It keeps no state.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/experiments/runner/options.h"
#include "tools/experiments/runner/results.h"

namespace bulkhead::experiments {

// Something that differs between cells.
struct Setting {
  std::string_view name;
  std::string_view heading;
  std::string_view option;   // It selects one value, for --list-cells.
  boost::json::value usual;  // Also what stored results mean that were written before it existed.
  bool is_on_axis = false;   // Of the charts. The other settings make the series.
  std::string_view unit;     // After a number.
};

// Something that a run measures.
struct Figure {
  enum class Kind {
    count,    // One whole number a run.
    amount,   // One number a run.
    samples,  // A time for each tab or input, given as a median and a 95th percentile.
  };

  std::string_view name;
  Kind kind;
  std::string_view heading;  // None keeps it out of the tables and charts.
  std::string_view title;
};

struct Description {
  std::string_view name;
  std::string_view question;
  std::vector<Option> options;
  std::vector<std::string_view> reserved_browser_options;  // They would change what it measures.
  std::vector<Setting> settings;
  std::vector<Figure> figures;
  std::vector<std::string_view> csv_columns;  // Of the cell, the workload and the run.
  // It goes up when the experiment changes so that its figures no longer compare with stored ones.
  int method = 2;
  std::string_view method_change = "The way of measuring has changed.";
};

// What to do, for one browser.
struct Verdict {
  std::string browser;
  std::string headline;
  std::vector<std::string> details;  // Sentences.
  std::optional<Cell> cell;          // None if no setting will do.
  std::string command_line;          // It starts the browser as in that cell.
};

class Experiment {
 public:
  virtual ~Experiment() = default;

  virtual const Description& description() const = 0;

  // Fills in the cells and the workload. What is wrong goes to `options`.
  virtual void plan(OptionReader& options, Sweep& sweep) const = 0;

  // Checks that this machine can run the sweep. Returns the versions of any other programs that it will use.
  virtual Result<boost::json::object> prepare(const Sweep& /*sweep*/) const { return boost::json::object(); }

  // One run, in a fresh browser. It blocks.
  virtual Result<Measurement> measure(const Sweep& sweep, const Cell& cell) const = 0;

  // A few words to go beside the figures of a cell that has some.
  virtual std::string remark(const Sweep& /*sweep*/, const CellSummary& /*summary*/) const { return {}; }

  // For an experiment that leads to a choice. Every run has ended well.
  virtual std::vector<Verdict> verdicts(const Sweep& /*sweep*/,
                                        const std::vector<CellSummary>& /*cells*/) const {
    return {};
  }

  // What the figures show, in sentences. Every run has ended well.
  virtual std::vector<std::string> findings(const Sweep& sweep,
                                            const std::vector<CellSummary>& cells) const = 0;
};

// The folder with the report's template, and a subfolder for each experiment.
std::filesystem::path experiment_files();

// A cell's value for a setting, as an option spells it.
std::string setting_text(const Setting& setting, const Cell& cell);

// The settings that tell these cells apart, and those on the axis.
std::vector<Setting> telling_settings(const Description& description, const std::vector<Cell>& cells);

// Such as "model tab, limit 4".
std::string describe_cell(const std::vector<Setting>& settings, const Cell& cell);

// Such as "1 tab" or "2 tabs".
std::string counted(double count, std::string_view noun);

// Each of `cells` with each of `values`.
template <typename Value>
std::vector<Cell> crossed(const std::vector<Cell>& cells, std::string_view setting,
                          const std::vector<Value>& values) {
  std::vector<Cell> product;
  for (const Cell& cell : cells) {
    for (const Value& value : values) {
      product.push_back(cell);
      product.back()[setting] = value;
    }
  }
  return product;
}

}  // namespace bulkhead::experiments
