#include "renderer-process/web/services/policies/violation_reporter.h"

#include <utility>
#include <vector>

#include "common/enum_names.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/element.h"
#include "renderer-process/js/script.h"
#include "renderer-process/web/scope/global_scope.h"
#include "renderer-process/web/services/policies/bindings.h"
#include "renderer-process/web/values/events/event_kinds.h"

namespace bulkhead::web {
namespace {

constexpr std::size_t kSampleLength = 40;  // The standard's, in characters.

// A page that breaks its policy in a loop must not flood its server.
constexpr std::size_t kMostReports = 1000;

js::Interface violation_event_interface{"SecurityPolicyViolationEvent", &dom::Event::own_interface};

std::string sample_of(std::string_view code) {
  std::size_t characters = 0;
  std::size_t end = 0;
  for (; end < code.size(); ++end) {
    const bool starts_character = (static_cast<unsigned char>(code[end]) & 0xc0) != 0x80;
    if (starts_character && ++characters > kSampleLength) break;
  }
  return std::string(code.substr(0, end));
}

// Without its query, which a server may have redirected the script's request to.
std::string source_file_for_reports(const std::string& file) {
  Result<Url> url = Url::parse(file);
  if (!url) return {};
  url->set_search("");
  return url_for_reports(*url);
}

// A blob or a srcdoc document has no URL that an address could be relative to, so the policy's server is
// used.
std::vector<Url> endpoints_of(const csp::Policy& policy, const Url& own_url) {
  const Result<Url> base = own_url.is_http() ? own_url : Url::parse(policy.source().self.serialize());
  std::vector<Url> endpoints;
  for (const std::string& address : policy.report_addresses()) {
    Result<Url> url = base ? Url::parse(address, *base) : Url::parse(address);
    if (url && url->is_http()) endpoints.push_back(std::move(*url));
  }
  return endpoints;
}

}  // namespace

struct ViolationReporter::Record {
  std::string document_url;
  std::string blocked;
  std::string directive;
  std::string policy;
  std::string disposition;
  std::string sample;
  loop::SourceLine source;
  std::vector<Url> endpoints;
};

std::string url_for_reports(const Url& url) {
  if (!url.is_http() && url.scheme() != "ws" && url.scheme() != "wss") return url.scheme();
  Url stripped = url.without_fragment();
  stripped.set_username("");
  stripped.set_password("");
  return stripped.href();
}

void ViolationReporter::report(const csp::Policy& policy, const Violation& violation) {
  scope_.print(policy.is_enforced() ? msg::ConsoleLevel::error : msg::ConsoleLevel::warn,
               violation.subject + ' ' + policy.describe_violation(violation.directive));

  loop::SourceLine source = js::calling_line();
  if (source.file.empty() && violation.element != nullptr)
    source = {scope_.environment().url.href(), violation.element->source_position().line};
  source.file = source_file_for_reports(source.file);
  const bool wants_sample = policy.sources_for(violation.directive)->has(csp::Keyword::report_sample);
  Record record{.document_url = url_for_reports(scope_.environment().url),
                .blocked = violation.blocked,
                .directive = enum_name(violation.directive),
                .policy = policy.source().text,
                .disposition = policy.is_enforced() ? "enforce" : "report",
                .sample = wants_sample ? sample_of(violation.code) : "",
                .source = std::move(source),
                .endpoints = endpoints_of(policy, scope_.environment().url)};
  scope_.queue_task(loop::TaskSource::dom_manipulation, "report a violation of a Content Security Policy",
                    [this, record = std::move(record), element = js::Root<dom::Element>(violation.element)] {
                      send_reports(record);
                      fire_event(record, element.get());
                    });
}

void ViolationReporter::fire_event(const Record& record, dom::Element* element) {
  dom::EventTarget* target = page_.document;
  if (element != nullptr && element->is_connected() && &element->document() == page_.document)
    target = element;
  if (target == nullptr) target = &scope_;
  target->fire(*make_event(violation_event_interface, "securitypolicyviolation",
                           {{"documentURI", js::to_js(record.document_url)},
                            {"referrer", js::to_js(page_.referrer)},
                            {"blockedURI", js::to_js(record.blocked)},
                            {"violatedDirective", js::to_js(record.directive)},
                            {"effectiveDirective", js::to_js(record.directive)},
                            {"originalPolicy", js::to_js(record.policy)},
                            {"sourceFile", js::to_js(record.source.file)},
                            {"sample", js::to_js(record.sample)},
                            {"disposition", js::to_js(record.disposition)},
                            {"statusCode", js::Value::number(page_.status)},
                            {"lineNumber", js::Value::number(record.source.line)}},
                           {.bubbles = true, .composed = true}));
}

// https://w3c.github.io/webappsec-csp/#deprecated-serialize-violation
void ViolationReporter::send_reports(const Record& record) {
  if (record.endpoints.empty() || sent_reports_.size() >= kMostReports) return;
  // Each string is quoted by itself, as serialising an object would call a page's toJSON.
  std::string members = fmt::format(R"("status-code":{})", page_.status);
  const auto add = [&](std::string_view name, const std::string& value) {
    members += fmt::format(R"(,"{}":{})", name, js::to_json(js::Value::string(value)));
  };
  add("document-uri", record.document_url);
  add("referrer", page_.referrer);
  add("violated-directive", record.directive);
  add("effective-directive", record.directive);
  add("original-policy", record.policy);
  add("disposition", record.disposition);
  add("blocked-uri", record.blocked);
  add("script-sample", record.sample);
  if (!record.source.file.empty()) {
    add("source-file", record.source.file);
    members += fmt::format(R"(,"line-number":{})", record.source.line);
  }
  if (!sent_reports_.insert(std::hash<std::string>()(members)).second) return;

  for (const Url& url : record.endpoints) {
    send_({.url = url,
           .redirect = msg::RedirectMode::error,
           .destination = msg::Destination::report,
           .method = "POST",
           .headers = {{"Content-Type", "application/csp-report"}},
           .body = fmt::format(R"({{"csp-report":{{{}}}}})", members),
           .referrer = scope_.environment().url});
  }
}

void bind_violation_event() {
  using enum FieldType;
  bind_event_kind(violation_event_interface, kWeb,
                  {{"documentURI", string},
                   {"referrer", string},
                   {"blockedURI", string},
                   {"violatedDirective", string},
                   {"effectiveDirective", string},
                   {"originalPolicy", string},
                   {"sourceFile", string},
                   {"sample", string},
                   {"disposition", string},
                   {"statusCode", integer},
                   {"lineNumber", integer},
                   {"columnNumber", integer}});
}

}  // namespace bulkhead::web
