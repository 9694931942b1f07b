#include "tools/experiments/runner/results_json.h"

#include <boost/describe/class.hpp>
#include <boost/json/value_from.hpp>
#include <boost/json/value_to.hpp>

#include <algorithm>
#include <set>

#include "common/json/json_reader.h"
#include "tools/experiments/runner/conclusions.h"
#include "tools/experiments/runner/statistics.h"

namespace bulkhead::experiments {

BOOST_DESCRIBE_STRUCT(Spread, (), (least, median, percentile_95, most))
BOOST_DESCRIBE_STRUCT(Interval, (), (mean, low, high))

namespace {

namespace json = boost::json;
using Words = std::vector<std::string>;

// It goes up only when a field of results.json changes its meaning.
constexpr int kFormatVersion = 2;

json::value figure_as_json(const Figure& figure, const std::vector<double>& values) {
  if (figure.kind == Figure::Kind::samples) return json::value_from(values);
  if (figure.kind == Figure::Kind::count) return static_cast<std::int64_t>(values.front());
  return values.front();
}

json::object run_as_json(const Description& description, const Sweep& sweep, const Run& run) {
  json::object object = run.cell;
  object["repeat"] = run.repeat;
  object["status"] = run.outcome ? "ok" : "failed";
  if (!run.outcome) {
    object["error"] = run.outcome.error().message;
    return object;
  }
  for (const Figure& figure : description.figures) {
    const auto values = run.outcome->figures.find(figure.name);
    if (values != run.outcome->figures.end()) object[figure.name] = figure_as_json(figure, values->second);
  }
  object["page_errors"] = json::value_from(sweep.errors_in(*run.outcome));
  json::array requests;
  for (const FailedRequest& request : run.outcome->failed_requests) {
    requests.push_back(json::object{{"page", request.page},
                                    {"url", request.url},
                                    {"cause", request.cause},
                                    {"ignored", sweep.ignores(request)}});
  }
  object["failed_requests"] = std::move(requests);
  return object;
}

json::object summary_as_json(const Experiment& experiment, const Sweep& sweep, const CellSummary& summary) {
  json::object object = summary.cell;
  object["note"] = note_for(experiment, sweep, summary);
  json::object repeats;
  json::object intervals;
  for (const auto& [name, spread] : summary.figures) {
    object[name] = json::value_from(spread);
    repeats[name] = json::value_from(Spread::of(summary.repeats.at(name)));
    if (const auto interval = interval_of(summary.runs(name))) intervals[name] = json::value_from(*interval);
  }
  object["across_repeats"] = std::move(repeats);
  object["confidence_95"] = std::move(intervals);
  return object;
}

json::object verdict_as_json(const Verdict& verdict) {
  json::object object{{"browser", verdict.browser},
                      {"headline", verdict.headline},
                      {"details", json::value_from(verdict.details)}};
  if (verdict.cell) {
    object["cell"] = *verdict.cell;
    object["command_line"] = verdict.command_line;
  }
  return object;
}

json::object source_as_json(const Source& source) {
  return {{"command", json::value_from(source.command)},
          {"machine", source.machine},
          {"versions", source.versions}};
}

// The functions that read throw if a member is missing or of the wrong type.

Cell read_cell(const Description& description, const json::object& stored) {
  Cell cell;
  for (const Setting& setting : description.settings) {
    const json::value* value = stored.if_contains(setting.name);
    cell[setting.name] = value ? *value : setting.usual;
  }
  return cell;
}

Run read_run(const Description& description, const json::object& stored) {
  Run run{.cell = read_cell(description, stored), .repeat = stored.at("repeat").to_number<std::uint16_t>()};
  if (stored.at("status") != "ok") {
    run.outcome = Error{text_of(stored, "error")};
    return run;
  }
  for (const Figure& figure : description.figures) {
    const json::value* value = stored.if_contains(figure.name);
    if (!value) continue;
    run.outcome->figures[std::string(figure.name)] = figure.kind == Figure::Kind::samples
                                                         ? json::value_to<std::vector<double>>(*value)
                                                         : std::vector{value->to_number<double>()};
  }
  run.outcome->page_errors = json::value_to<Words>(stored.at("page_errors"));
  for (const json::object& request : objects_of(stored, "failed_requests")) {
    run.outcome->failed_requests.push_back(
        {text_of(request, "page"), text_of(request, "url"), text_of(request, "cause")});
    // Whether it counts as an error is decided afresh.
    std::erase(run.outcome->page_errors, run.outcome->failed_requests.back().describe());
  }
  return run;
}

Source read_source(const json::object& stored) {
  return {.command = json::value_to<Words>(stored.at("command")),
          .machine = stored.at("machine").as_object(),
          .versions = stored.at("versions").as_object()};
}

// For a file without `browser_options`. What its command gave to the browser is all but these options.
Words browser_options_in(const Words& command) {
  const std::set<std::string> own{"--limits", "--tabs", "--sites",    "--repeat",
                                  "--seed",   "--out",  "--overwrite"};
  Words options;
  std::ranges::copy_if(command, std::back_inserter(options), [&](const std::string& word) {
    return word.starts_with("--") && !own.contains(word.substr(0, word.find('=')));
  });
  return options;
}

Sweep read_sweep(const Description& description, const json::object& stored) {
  Sweep sweep{.workload = stored.at("workload").as_object()};
  for (const json::value& cell : stored.at("cells").as_array()) {
    sweep.cells.push_back(read_cell(description, cell.as_object()));
  }
  const int cells = std::max(1, static_cast<int>(sweep.cells.size()));
  sweep.repeat =
      stored.contains("repeat") ? integer_of(stored, "repeat") : integer_of(stored, "planned_runs") / cells;
  sweep.browser_options = stored.contains("browser_options")
                              ? json::value_to<Words>(stored.at("browser_options"))
                              : browser_options_in(json::value_to<Words>(stored.at("command")));
  if (const json::value* patterns = stored.if_contains("ignore_errors"))
    sweep.ignored_urls = json::value_to<Words>(*patterns);
  return sweep;
}

Results read_results(const Description& description, const json::object& stored) {
  Results results{.experiment = std::string(description.name),
                  .sources = {read_source(stored)},
                  .sweep = read_sweep(description, stored)};
  for (const json::object& source : objects_of(stored, "further_sources")) {
    results.sources.push_back(read_source(source));
  }
  for (const json::value& run : stored.at("runs").as_array()) {
    results.runs.push_back(read_run(description, run.as_object()));
  }
  return results;
}

bool is_consistent(const Results& results) {
  const Sweep& sweep = results.sweep;
  const auto is_planned = [&](const Run& run) { return std::ranges::count(sweep.cells, run.cell) == 1; };
  return !sweep.cells.empty() && sweep.repeat >= 1 && sweep.repeat <= kLargestCount &&
         std::ranges::all_of(results.runs, is_planned);
}

}  // namespace

json::object to_json(const Experiment& experiment, const Results& results) {
  json::array further_sources;
  std::transform(results.sources.begin() + 1, results.sources.end(), std::back_inserter(further_sources),
                 source_as_json);
  json::array runs;
  for (const Run& run : results.runs) {
    runs.push_back(run_as_json(experiment.description(), results.sweep, run));
  }
  json::array cells;
  for (const CellSummary& summary : summarize(results)) {
    cells.push_back(summary_as_json(experiment, results.sweep, summary));
  }
  const Conclusions conclusions = conclude(experiment, results);
  json::array verdicts;
  std::ranges::transform(conclusions.verdicts, std::back_inserter(verdicts), verdict_as_json);
  const Source& first = results.sources.front();
  return {{"format_version", kFormatVersion},
          {"experiment", results.experiment},
          {"command", json::value_from(first.command)},
          {"machine", first.machine},
          {"versions", first.versions},
          {"further_sources", std::move(further_sources)},
          {"workload", results.sweep.workload},
          {"browser_options", json::value_from(results.sweep.browser_options)},
          {"ignore_errors", json::value_from(results.sweep.ignored_urls)},
          {"repeat", results.sweep.repeat},
          {"planned_runs", results.runs.size() + results.missing_runs().size()},
          {"cautions", json::value_from(conclusions.cautions)},
          {"verdicts", std::move(verdicts)},
          {"findings", json::value_from(conclusions.paragraphs())},
          {"runs", std::move(runs)},
          {"cells", std::move(cells)}};
}

Result<Results> from_json(const Description& description, const json::object& stored) {
  if (const int version = integer_of(stored, "format_version"); version < 1 || version > kFormatVersion) {
    return fail("it has format {}, and this Bulkhead reads formats 1 to {}", version, kFormatVersion);
  }
  try {
    Results results = read_results(description, stored);
    if (is_consistent(results)) return results;
    return fail("it is damaged: its runs do not match its cells");
  } catch (const std::exception&) {
    return fail("it is damaged: a member is missing or has the wrong type");
  }
}

}  // namespace bulkhead::experiments
