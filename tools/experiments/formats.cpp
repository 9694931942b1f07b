#include "tools/experiments/formats.h"

#include <boost/algorithm/string/replace.hpp>
#include <boost/describe/class.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value_from.hpp>

#include "common/file.h"
#include "common/subprocess.h"
#include "tools/experiments/machine.h"

namespace bulkhead::experiments {

BOOST_DESCRIBE_STRUCT(Spread, (), (least, median, percentile_95, most))
BOOST_DESCRIBE_STRUCT(Workload, (), (tabs, sites, seed))

namespace {

namespace json = boost::json;

// It goes up only when a field of results.json changes its meaning.
constexpr int kFormatVersion = 1;

std::string table_row(const CellSummary& summary) {
  constexpr std::string_view kRow = "{:>6} {:>10} {:>9.1f} {:>15.1f} {:>12.1f}  {}\n";
  if (!summary.figures)
    return fmt::format("{0:>6} {1:>10} {1:>9} {1:>15} {1:>12}  {2}\n", summary.cell.limit, "-", summary.note);
  const auto& [renderers, pss_mib, load_ms] = *summary.figures;
  return fmt::format(kRow, summary.cell.limit, renderers.median, pss_mib.median, load_ms.median,
                     load_ms.percentile_95, summary.note);
}

std::string csv_text(const std::string& text) {
  return '"' + boost::algorithm::replace_all_copy(text, "\"", "\"\"") + '"';
}

std::string csv_outcome(const Result<Measurement>& outcome) {
  if (!outcome) return "failed,,,,,," + csv_text(outcome.error().message);
  const Spread load_ms = Spread::of(outcome->load_ms);
  return fmt::format("ok,{},{:.2f},{:.2f},{:.2f},{},", outcome->renderers, outcome->pss_mib, load_ms.median,
                     load_ms.percentile_95, outcome->page_errors.size());
}

json::object run_as_json(const Run& run) {
  json::object object{{"model", run.cell.model},
                      {"limit", run.cell.limit},
                      {"repeat", run.repeat},
                      {"status", run.outcome ? "ok" : "failed"}};
  if (!run.outcome) {
    object["error"] = run.outcome.error().message;
    return object;
  }
  object["renderers"] = run.outcome->renderers;
  object["pss_mib"] = run.outcome->pss_mib;
  object["load_ms"] = json::value_from(run.outcome->load_ms);
  object["page_errors"] = json::value_from(run.outcome->page_errors);
  return object;
}

json::object summary_as_json(const CellSummary& summary) {
  json::object object{{"model", summary.cell.model}, {"limit", summary.cell.limit}, {"note", summary.note}};
  if (summary.figures) {
    object["renderers"] = json::value_from(summary.figures->renderers);
    object["pss_mib"] = json::value_from(summary.figures->pss_mib);
    object["load_ms"] = json::value_from(summary.figures->load_ms);
  }
  return object;
}

}  // namespace

std::string to_table(const Results& results) {
  std::string table = " limit  renderers   PSS MiB  load median ms  load p95 ms  the limit\n";
  for (const CellSummary& summary : summarize(results)) {
    table += table_row(summary);
  }
  return table;
}

std::string to_csv(const Results& results) {
  std::string csv =
      "model,limit,tabs,sites,seed,repeat,status,renderers,pss_mib,load_median_ms,load_p95_ms,page_errors,"
      "error\n";
  const Workload& workload = results.sweep.workload;
  for (const Run& run : results.runs) {
    csv += fmt::format("{},{},{},{},{},{},{}\n", run.cell.model, run.cell.limit, workload.tabs,
                       workload.sites, workload.seed, run.repeat, csv_outcome(run.outcome));
  }
  return csv;
}

json::object to_json(const Results& results) {
  json::array runs;
  for (const Run& run : results.runs) {
    runs.push_back(run_as_json(run));
  }
  json::array cells;
  for (const CellSummary& summary : summarize(results)) {
    cells.push_back(summary_as_json(summary));
  }
  return {{"format_version", kFormatVersion},
          {"experiment", "process-limit"},
          {"command", json::value_from(results.command)},
          {"machine", describe_machine()},
          {"versions", describe_versions()},
          {"workload", json::value_from(results.sweep.workload)},
          {"planned_runs", results.sweep.cells.size() * results.sweep.repeat},
          {"runs", std::move(runs)},
          {"cells", std::move(cells)}};
}

Result<std::string> to_report(const json::object& json) {
  const std::filesystem::path files = sibling_program("experiment-files");
  Result<std::string> page = read_file(files / "report.html");
  if (!page) return page;
  Result<std::string> script = read_file(files / "report.js");
  if (!script) return script;

  // With no `<` in it, no text in the results can end the element that holds them.
  const std::string data = boost::algorithm::replace_all_copy(json::serialize(json), "<", "\\u003c");
  boost::algorithm::replace_first(*page, "{{script}}", *script);
  boost::algorithm::replace_first(*page, "{{results}}", data);
  return page;
}

}  // namespace bulkhead::experiments
