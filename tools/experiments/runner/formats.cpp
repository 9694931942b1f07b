#include "tools/experiments/runner/formats.h"

#include <boost/algorithm/string/replace.hpp>
#include <boost/json/serialize.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "common/file.h"
#include "common/text.h"
#include "tools/experiments/runner/conclusions.h"

namespace bulkhead::experiments {
namespace {

// Debian's libjs-chart.js. It is copied into each report.
constexpr std::string_view kChartLibrary = "/usr/share/javascript/chart.js/chart.min.js";

// The heading, and then a value for each cell.
using TableColumn = std::vector<std::string>;

TableColumn figure_column(std::string_view heading, const Figure& figure, double Spread::* statistic,
                          const std::vector<CellSummary>& summaries) {
  TableColumn column{std::string(heading)};
  for (const CellSummary& summary : summaries) {
    const std::optional<Spread> spread = summary.find(figure.name);
    const char* format = figure.kind == Figure::Kind::count ? "{:g}" : "{:.1f}";
    column.push_back(spread ? fmt::format(fmt::runtime(format), *spread.*statistic) : "-");
  }
  return column;
}

std::vector<TableColumn> table_columns(const Description& description, const Sweep& sweep,
                                       const std::vector<CellSummary>& summaries) {
  std::vector<TableColumn> columns;
  for (const Setting& setting : telling_settings(description, sweep.cells)) {
    columns.push_back({std::string(setting.heading)});
    for (const Cell& cell : sweep.cells) {
      columns.back().push_back(setting_text(setting, cell));
    }
  }
  for (const Figure& figure : description.figures) {
    const auto has_it = [&](const CellSummary& summary) { return summary.figures.contains(figure.name); };
    if (figure.heading.empty() || std::ranges::none_of(summaries, has_it)) continue;
    columns.push_back(figure_column(figure.heading, figure, &Spread::median, summaries));
    if (figure.kind == Figure::Kind::samples) {
      columns.push_back(figure_column("p95", figure, &Spread::percentile_95, summaries));
    }
  }
  return columns;
}

// Each page error and failed request once, under its page.
std::vector<std::string> list_page_errors(const Results& results) {
  constexpr std::size_t kMostLines = 40;  // The conclusions should stay on the screen.
  std::set<std::string> errors;
  for (const Run& run : results.runs) {
    if (!run.outcome) continue;
    errors.insert(run.outcome->page_errors.begin(), run.outcome->page_errors.end());
    for (const FailedRequest& request : run.outcome->failed_requests) {
      errors.insert(request.describe() + (results.sweep.ignores(request) ? " (ignored)" : ""));
    }
  }
  std::vector<std::string> lines;
  std::string heading;
  for (const std::string& error : errors) {
    if (lines.size() >= kMostLines) {
      lines.emplace_back("The report lists the rest.");
      break;
    }
    const std::size_t colon = error.find(": ");
    const bool names_page = colon != std::string::npos && error.find("://") < colon;
    const std::string own = names_page ? fmt::format("Errors in {}", error.substr(0, colon)) : "Errors";
    if (std::exchange(heading, own) != own) lines.push_back(own);
    lines.push_back("  " + error.substr(names_page ? colon + 2 : 0));
  }
  return lines;
}

std::vector<std::string> list_conclusions(const Conclusions& conclusions) {
  std::vector<std::string> lines = conclusions.cautions;
  for (const Verdict& verdict : conclusions.verdicts) {
    lines.push_back(fmt::format("{}: {}", verdict.browser, verdict.headline));
    for (const std::string& detail : verdict.details) {
      lines.push_back("  " + detail);
    }
    if (verdict.cell) lines.push_back("    " + verdict.command_line);
    lines.emplace_back();
  }
  lines.insert(lines.end(), conclusions.findings.begin(), conclusions.findings.end());
  return lines;
}

// A spreadsheet would run text that starts like a formula.
std::string csv_text(std::string text, bool always_quoted = false) {
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
  if (!always_quoted && text.find_first_of(",\"\r\n") == std::string::npos) return text;
  return '"' + boost::algorithm::replace_all_copy(text, "\"", "\"\"") + '"';
}

using CsvFields = std::map<std::string, std::string, std::less<>>;

void add_members(CsvFields& fields, const boost::json::object& object) {
  for (const auto& [name, value] : object) {
    if (value.is_string()) fields[name] = csv_text(std::string(value.get_string()));
    if (value.is_number()) fields[name] = fmt::format("{}", value.to_number<double>());
  }
}

void add_figures(CsvFields& fields, const Description& description, const Measurement& measurement) {
  for (const Figure& figure : description.figures) {
    const auto values = measurement.figures.find(figure.name);
    if (values == measurement.figures.end() || values->second.empty()) continue;
    const Spread spread = Spread::of(values->second);
    if (figure.kind == Figure::Kind::samples) {
      const std::string stem(figure.name.substr(0, figure.name.rfind("_ms")));
      fields[stem + "_median_ms"] = fmt::format("{:.2f}", spread.median);
      fields[stem + "_p95_ms"] = fmt::format("{:.2f}", spread.percentile_95);
    } else {
      fields[values->first] =
          fmt::format("{:.{}f}", spread.median, figure.kind == Figure::Kind::count ? 0 : 2);
    }
  }
}

std::string csv_row(const Description& description, const Sweep& sweep, const Run& run) {
  CsvFields fields{{"repeat", std::to_string(run.repeat)}, {"status", run.outcome ? "ok" : "failed"}};
  add_members(fields, sweep.workload);
  add_members(fields, run.cell);
  if (run.outcome) {
    add_figures(fields, description, *run.outcome);
    fields["page_errors"] = std::to_string(sweep.errors_in(*run.outcome).size());
  } else {
    fields["error"] = csv_text(run.outcome.error().message, true);
  }
  std::vector<std::string> row;
  row.reserve(description.csv_columns.size());
  for (const std::string_view column : description.csv_columns) {
    row.push_back(fields[std::string(column)]);
  }
  return fmt::format("{}\n", fmt::join(row, ","));
}

// What the report's script needs to know beyond the results.
boost::json::object report_layout(const Description& description, const Sweep& sweep) {
  boost::json::array settings;
  for (const Setting& setting : telling_settings(description, sweep.cells)) {
    settings.push_back(boost::json::object{{"name", setting.name},
                                           {"heading", setting.heading},
                                           {"unit", setting.unit},
                                           {"onAxis", setting.is_on_axis}});
  }
  boost::json::array figures;
  for (const Figure& figure : description.figures) {
    if (figure.heading.empty()) continue;
    figures.push_back(boost::json::object{{"name", figure.name},
                                          {"heading", figure.heading},
                                          {"title", figure.title},
                                          {"isCount", figure.kind == Figure::Kind::count},
                                          {"hasSamples", figure.kind == Figure::Kind::samples}});
  }
  return {
      {"question", description.question}, {"settings", std::move(settings)}, {"figures", std::move(figures)}};
}

// With no `<` in it, no text in the results can end the element that holds them.
std::string json_for_page(const boost::json::object& object) {
  return boost::algorithm::replace_all_copy(boost::json::serialize(object), "<", "\\u003c");
}

// In one pass, so that nothing in a part is taken for a {{name}}.
std::string fill_template(std::string_view page, const std::map<std::string_view, std::string>& parts) {
  std::string filled;
  for (std::size_t open = page.find("{{"); open != std::string_view::npos; open = page.find("{{")) {
    const std::size_t close = page.find("}}", open);
    filled.append(page.substr(0, open)).append(parts.at(page.substr(open + 2, close - open - 2)));
    page.remove_prefix(close + 2);
  }
  return filled.append(page);
}

}  // namespace

std::string to_table(const Experiment& experiment, const Results& results) {
  const std::vector<CellSummary> summaries = summarize(results);
  std::vector<std::string> lines(1 + summaries.size());
  for (const TableColumn& column : table_columns(experiment.description(), results.sweep, summaries)) {
    const std::size_t width = std::ranges::max(column, {}, &std::string::size).size();
    for (std::size_t row = 0; row < lines.size(); ++row) {
      lines[row] += fmt::format(" {:>{}} ", column[row], width);
    }
  }
  for (std::size_t row = 0; row < lines.size(); ++row) {
    if (row > 0) lines[row] += " " + note_for(experiment, results.sweep, summaries[row - 1]);
    lines[row].erase(lines[row].find_last_not_of(' ') + 1);
  }
  for (const auto& section : {list_page_errors(results), list_conclusions(conclude(experiment, results))}) {
    if (!section.empty()) lines.emplace_back();
    lines.insert(lines.end(), section.begin(), section.end());
  }
  return escape_for_terminal(fmt::format("{}\n", fmt::join(lines, "\n")));
}

std::string to_csv(const Description& description, const Results& results) {
  std::string csv = fmt::format("{}\n", fmt::join(description.csv_columns, ","));
  for (const Run& run : results.runs) {
    csv += csv_row(description, results.sweep, run);
  }
  return csv;
}

Result<std::string> to_report(const Description& description, const Sweep& sweep,
                              const boost::json::object& stored) {
  const std::filesystem::path files = experiment_files();
  const std::map<std::string_view, std::filesystem::path> paths{
      {"page", files / "report.html"}, {"style", files / "report.css"},
      {"charts", files / "charts.js"}, {"trade-offs", files / "trade-offs.js"},
      {"script", files / "report.js"}, {"method", files / description.name / "method.html"}};
  std::map<std::string_view, std::string> parts;
  for (const auto& [name, path] : paths) {
    Result<std::string> text = read_file(path);
    if (!text) return text;
    parts[name] = std::move(*text);
  }
  // Without it the report says which package to install, which is better than losing the runs.
  const Result<std::string> library = read_file(kChartLibrary);
  parts["library"] = library ? *library : "";
  parts["layout"] = json_for_page(report_layout(description, sweep));
  parts["results"] = json_for_page(stored);
  return fill_template(parts["page"], parts);
}

std::string quote_for_shell(const std::string& word) {
  const auto is_plain = [](char c) {
    return is_ascii_alpha(c) || is_ascii_digit(c) ||
           std::string_view("=,./:+-_").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  return "'" + boost::algorithm::replace_all_copy(word, "'", "'\\''") + "'";
}

}  // namespace bulkhead::experiments
