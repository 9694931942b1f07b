#include "renderer-process/js/collector.h"

#include <js/GCAPI.h>
#include <js/Interrupt.h>
#include <malloc.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cstring>

#include "common/check.h"
#include "common/log.h"
#include "common/trace.h"
#include "renderer-process/js/engine_version.h"
#include "renderer-process/js/runtime_state.h"

namespace bulkhead::js {
namespace {

// With the engine's defaults, tens of MiB of garbage pile up before the first collection.
constexpr std::uint32_t kFirstCollectionMiB = 1;
constexpr std::uint32_t kFirstCollectionOutsideHeapMiB = 4;

// Below this, what a collection frees is not worth the pages that it stops sharing with the zygote.
constexpr std::size_t kLeastAllowedGrowth = std::size_t{4} << 20;

// A collection takes time in proportion to what it marks, so cells may grow by as much before the next. Their
// outside bytes take no time to mark, and so earn them nothing.
void plan_next_collection(Runtime& runtime) {
  CellHeap& cells = runtime.state().cells;
  cells.set_allowed_growth(std::max(kLeastAllowedGrowth, cells.own_bytes() + runtime.heap_bytes()));
}

// A script is told "out of memory" when the heap is full. One that carries on and keeps it nearly full would
// spend minutes in collections that free nothing, so its process ends, as it does in Chromium.
void end_if_collections_are_futile(Runtime& runtime) {
  constexpr std::size_t kNearlyFull = std::size_t{kHeapLimitBytes} / 10 * 9;
  constexpr int kMostFutileCollections = 3;
  int& futile = runtime.state().futile_collections;
  futile = runtime.heap_bytes() > kNearlyFull ? futile + 1 : 0;
  if (futile <= kMostFutileCollections) return;
  log::error("the JavaScript heap is full: scripts keep {} MiB alive", runtime.heap_bytes() >> 20);
  std::abort();
}

void on_major_collection(JSContext* /*cx*/, JSGCStatus status, JS::GCReason reason, void* /*data*/) {
  trace::record(status == JSGC_BEGIN ? trace::Phase::begin : trace::Phase::end, 0, "gc", "major GC",
                JS::ExplainGCReason(reason));
  if (status != JSGC_END) return;
  Runtime& runtime = Runtime::current();
  end_if_collections_are_futile(runtime);
  plan_next_collection(runtime);
  if (runtime.state().on_collection) runtime.state().on_collection();
}

void on_minor_collection(JS::GCNurseryProgress progress) {
  const bool is_start = progress == JS::GCNurseryProgress::GC_NURSERY_COLLECTION_START;
  trace::record(is_start ? trace::Phase::begin : trace::Phase::end, 0, "gc", "minor GC");
}

// Marking is over, and the engine has freed nothing yet: the destructor of a Traced still looks at its value.
void on_sweeping(JS::GCContext* /*collector*/, JSFinalizeStatus status, void* /*data*/) {
  if (status == JSFINALIZE_GROUP_START) CellHeap::current().sweep();
}

bool on_interrupt(JSContext* /*cx*/) {
  Runtime::current().collect_garbage_if_due();
  return true;
}

}  // namespace

constinit unsigned forced_collection_interval = 0;

Status read_collector_settings() {
  const char* text = std::getenv("BULKHEAD_COLLECT_EVERY");
  if (text == nullptr || *text == '\0') return {};
  const char* end = text + std::strlen(text);
  const std::from_chars_result read = std::from_chars(text, end, forced_collection_interval);
  if (read.ec != std::errc() || read.ptr != end)
    return fail("BULKHEAD_COLLECT_EVERY must be a whole number, not '{}'", text);
  return {};
}

void count_towards_forced_collection() {
  static thread_local unsigned passed = 0;
  if (++passed % forced_collection_interval == 0) JS_GC(context(), JS::GCReason::DEBUG_GC);
}

void install_collector() {
  JSContext* cx = context();
  // Cells depend on these three: they have no barriers, they belong to no zone, and their wrappers must not
  // move.
  JS_SetGCParameter(cx, JSGC_INCREMENTAL_GC_ENABLED, 0);
  JS_SetGCParameter(cx, JSGC_PER_ZONE_GC_ENABLED, 0);
  JS_SetGCParameter(cx, JSGC_COMPACTING_ENABLED, 0);
  JS_SetGCParameter(cx, JSGC_ALLOCATION_THRESHOLD, kFirstCollectionMiB);
  JS_SetGCParameter(cx, JSGC_MALLOC_THRESHOLD_BASE, kFirstCollectionOutsideHeapMiB);
  // By default the last tenth of the heap is kept for incremental collections, and each allocation there
  // causes one.
  JS_SetGCParameter(cx, JSGC_LARGE_HEAP_INCREMENTAL_LIMIT, 100);
  // By default a full heap is collected once a minute, so a script that had made room would still be refused.
  JS_SetGCParameter(cx, JSGC_MIN_LAST_DITCH_GC_PERIOD, 0);
  JS_SetGCCallback(cx, on_major_collection, nullptr);
  version::watch_minor_collections<on_minor_collection>();
  BULKHEAD_CHECK(JS_AddFinalizeCallback(cx, on_sweeping, nullptr) &&
                 JS_AddInterruptCallback(cx, on_interrupt));
  plan_next_collection(Runtime::current());
}

std::size_t Runtime::heap_bytes() const {
  return JS_GetGCParameter(context(), JSGC_BYTES);
}

std::size_t Runtime::cell_bytes() const {
  return state_->cells.own_bytes();
}

MemoryUsage Runtime::memory_usage() {
  MemoryUsage usage{.script_heap_bytes = heap_bytes(),
                    .cell_bytes = cell_bytes(),
                    .cell_outside_bytes = state_->cells.outside_bytes()};
  if (!state_->first_global.is_object()) return usage;
  const RealmScope realm(state_->first_global);
  // The engine tells this figure only to scripts.
  const bool is_known = guarded([&] {
    Value& counters = state_->memory_counters;
    if (counters.is_undefined()) counters = Engine::wrap(checked(::js::gc::NewMemoryInfoObject(context())));
    usage.buffer_bytes = static_cast<std::size_t>(counters.get("mallocBytes").to_number());
  });
  if (!is_known) JS_ClearPendingException(context());
  return usage;
}

void Runtime::on_collection(std::function<void()> callback) {
  state_->on_collection = std::move(callback);
}

void Runtime::collect_garbage() {
  JS_GC(context());
}

void Runtime::collect_garbage_if_due() {
  may_collect();
  if (state_->cells.is_collection_due()) JS_GC(context(), JS::GCReason::TOO_MUCH_MALLOC);
}

void Runtime::shed() {
  JS::PrepareForFullGC(context());
  JS::NonIncrementalGC(context(), JS::GCOptions::Shrink, JS::GCReason::MEM_PRESSURE);
  ::malloc_trim(0);
}

}  // namespace bulkhead::js
