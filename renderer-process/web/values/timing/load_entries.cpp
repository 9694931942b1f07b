#include "renderer-process/web/values/timing/load_entries.h"

#include <boost/describe/enum_to_string.hpp>

#include <algorithm>
#include <cmath>

#include "renderer-process/js/binder.h"
#include "renderer-process/web/values/timing/bindings.h"
#include "renderer-process/web/values/timing/performance.h"

namespace bulkhead::web {
namespace {

template <typename Times>
struct Moment {
  std::string_view name;
  double Times::* time;
};

constexpr Moment<FetchTimes> kFetchMoments[] = {
    {"redirectStart", &FetchTimes::redirect_start},    {"redirectEnd", &FetchTimes::redirect_end},
    {"fetchStart", &FetchTimes::fetch_start},          {"domainLookupStart", &FetchTimes::lookup_start},
    {"domainLookupEnd", &FetchTimes::lookup_end},      {"connectStart", &FetchTimes::connect_start},
    {"secureConnectionStart", &FetchTimes::tls_start}, {"connectEnd", &FetchTimes::connect_end},
    {"requestStart", &FetchTimes::request_start},      {"responseStart", &FetchTimes::response_start},
    {"responseEnd", &FetchTimes::response_end}};

constexpr Moment<DocumentTimes> kDocumentMoments[] = {
    {"unloadEventStart", &DocumentTimes::unload_start},
    {"unloadEventEnd", &DocumentTimes::unload_end},
    {"domLoading", &DocumentTimes::loading},
    {"domInteractive", &DocumentTimes::interactive},
    {"domContentLoadedEventStart", &DocumentTimes::content_loaded_start},
    {"domContentLoadedEventEnd", &DocumentTimes::content_loaded_end},
    {"domComplete", &DocumentTimes::complete},
    {"loadEventStart", &DocumentTimes::load_start},
    {"loadEventEnd", &DocumentTimes::load_end}};

constexpr std::string_view kFirstMoment = "navigationStart";

template <typename Times, std::size_t kCount>
const Moment<Times>* find_moment(const Moment<Times> (&moments)[kCount], std::string_view name) {
  const Moment<Times>* found = std::ranges::find(moments, name, &Moment<Times>::name);
  return found == std::end(moments) ? nullptr : found;
}

// `performance.timing` and `performance.navigation`, the older views of the navigation's entry.
class PerformanceTiming final : public Supplement<PerformanceTiming> {
 public:
  BULKHEAD_INTERFACE("PerformanceTiming", nullptr)
  using Supplement::Supplement;

  // In whole milliseconds since 1970.
  double moment(std::string_view name) const {
    const Performance& performance = Performance::of(scope());
    const std::optional<double> time = performance.navigation()->moment_named(name);
    return time ? std::floor(performance.time_origin() + *time) : 0;
  }
};

class PerformanceNavigation final : public Supplement<PerformanceNavigation> {
 public:
  BULKHEAD_INTERFACE("PerformanceNavigation", nullptr)
  using Supplement::Supplement;

  const NavigationEntry& entry() const { return *Performance::of(scope()).navigation(); }
};

template <typename View>
js::Value older_view(Performance& performance) {
  return performance.navigation() != nullptr ? js::Value::of(&View::of(performance.scope())) : js::Value();
}

void bind_older_views() {
  js::Binder<PerformanceTiming> timing(kWindow);
  const auto bind_moment = [&](std::string_view name) {
    timing.getter(name, [name](PerformanceTiming& self) { return self.moment(name); });
  };
  bind_moment(kFirstMoment);
  std::ranges::for_each(kFetchMoments, bind_moment, &Moment<FetchTimes>::name);
  std::ranges::for_each(kDocumentMoments, bind_moment, &Moment<DocumentTimes>::name);
  bind_default_to_json(PerformanceTiming::own_interface);

  js::Binder<PerformanceNavigation>(kWindow)
      .constant("TYPE_NAVIGATE", 0)
      .constant("TYPE_RELOAD", 1)
      .constant("TYPE_BACK_FORWARD", 2)
      .constant("TYPE_RESERVED", 255)
      .getter("type", [](PerformanceNavigation& self) { return static_cast<int>(self.entry().kind); })
      .getter("redirectCount", [](PerformanceNavigation& self) { return self.entry().facts.redirect_count; });
  bind_default_to_json(PerformanceNavigation::own_interface);

  js::Binder<Performance>(kWithClock)
      .only_in(kWindow)
      .getter("timing", older_view<PerformanceTiming>)
      .getter("navigation", older_view<PerformanceNavigation>);
}

}  // namespace

void ResourceEntry::copy_fetch_of(const ResourceEntry& other, double offset) {
  if (other.times.response_start == 0) return;
  facts = other.facts;
  for (const Moment<FetchTimes>& moment : kFetchMoments) {
    const double time = other.times.*moment.time;
    times.*moment.time = time == 0 ? 0 : std::max(start, time + offset);
  }
  (facts.redirect_count > 0 ? times.redirect_start : times.fetch_start) = start;
}

std::optional<double> NavigationEntry::moment_named(std::string_view moment) const {
  const Moment<FetchTimes>* of_fetch = find_moment(kFetchMoments, moment);
  const Moment<DocumentTimes>* of_document = find_moment(kDocumentMoments, moment);
  if (of_fetch == nullptr && of_document == nullptr) return 0;
  const double time = of_fetch != nullptr ? times.*of_fetch->time : document.*of_document->time;
  return time > 0 ? std::optional(time) : std::nullopt;
}

bool is_load_moment(std::string_view name) {
  return name == kFirstMoment || find_moment(kFetchMoments, name) != nullptr ||
         find_moment(kDocumentMoments, name) != nullptr;
}

void bind_load_entries() {
  js::Binder<ResourceEntry> resource(kWeb);
  resource.getter("initiatorType", [](ResourceEntry& entry) { return entry.initiator; })
      .getter("nextHopProtocol", [](ResourceEntry& entry) { return entry.facts.protocol; })
      .getter("workerStart", [](ResourceEntry& /*entry*/) { return 0; })  // No service worker takes part.
      .getter("transferSize", [](ResourceEntry& entry) { return entry.facts.transfer_bytes; })
      .getter("encodedBodySize", [](ResourceEntry& entry) { return entry.facts.encoded_bytes; })
      .getter("decodedBodySize", [](ResourceEntry& entry) { return entry.facts.decoded_bytes; })
      .getter("responseStatus", [](ResourceEntry& entry) { return entry.facts.status; });
  for (const Moment<FetchTimes>& moment : kFetchMoments) {
    resource.getter(moment.name, [moment](ResourceEntry& entry) { return entry.times.*moment.time; });
  }
  bind_default_to_json(ResourceEntry::own_interface);

  js::Binder<NavigationEntry> navigation(kWindow);
  navigation
      .getter("type", [](NavigationEntry& entry) { return boost::describe::enum_to_string(entry.kind, ""); })
      .getter("redirectCount", [](NavigationEntry& entry) { return entry.facts.redirect_count; });
  for (const Moment<DocumentTimes>& moment : kDocumentMoments) {
    if (moment.time == &DocumentTimes::loading) continue;  // Only `performance.timing` has it.
    navigation.getter(moment.name, [moment](NavigationEntry& entry) { return entry.document.*moment.time; });
  }
  bind_default_to_json(NavigationEntry::own_interface);
  bind_older_views();
}

}  // namespace bulkhead::web
