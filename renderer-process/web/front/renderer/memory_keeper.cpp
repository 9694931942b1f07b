#include "renderer-process/web/front/renderer/memory_keeper.h"

#include <malloc.h>

#include <numeric>

#include "renderer-process/canvas/snapshot.h"
#include "renderer-process/dom/memory.h"
#include "renderer-process/image/decoded_cache.h"
#include "renderer-process/image/encoded_image.h"
#include "renderer-process/style/style_engine.h"
#include "renderer-process/text/font.h"
#include "renderer-process/text/font_file.h"
#include "renderer-process/text/word_cache.h"
#include "renderer-process/web/page/widget/widgets.h"

namespace bulkhead::web {
namespace {

// A page sheds at the review after the first that finds it hidden, so a quick look at another tab costs
// nothing.
constexpr Duration kReviewDelay = std::chrono::seconds(2);

// A hidden page whose scripts keep measuring it would be laid out again after each shedding, so each time it
// is left alone this many times longer.
constexpr int kShedBackoff = 8;
constexpr Duration kLongestShedPause = std::chrono::minutes(10);

// Trimming walks all of malloc's free memory, so it waits until the ledger has changed by this much.
constexpr std::size_t kChangeWorthTrimming = std::size_t{256} << 10;

}  // namespace

MemoryKeeper::MemoryKeeper(Agent& agent, const LocalDocuments& documents, const Widgets& widgets)
    : agent_(agent), documents_(documents) {
  open_accounts(widgets);
  agent_.after_each_task([this] { plan_review(); });
}

void MemoryKeeper::open_accounts(const Widgets& widgets) {
  using enum msg::MemoryOwner;
  MemoryLedger& ledger = agent_.ledger();
  ledger.open({dom, dom::memory_in_use});
  ledger.open({style, style::shared_bytes});
  ledger.open(
      {style, [this] { return sum_over_views([](const View::MemoryUse& use) { return use.styles; }); }});
  ledger.open({style, text::FontFile::total_bytes});
  ledger.open({layout, text::word_cache_bytes});
  ledger.open({layout, [this] {
                 return sum_over_views(
                     [](const View::MemoryUse& use) { return use.boxes + use.display_list; });
               }});
  ledger.open({images, canvas::total_bytes});
  ledger.open({images, image::EncodedImage::total_bytes});
  ledger.open({images, [] { return image::DecodedCache::of_process().bytes(); },
               [] { image::DecodedCache::of_process().clear(); }});
  ledger.open({tiles, [&widgets] { return widgets.pixel_bytes(); }});
}

std::size_t MemoryKeeper::sum_over_views(std::size_t (*part_of)(const View::MemoryUse&)) const {
  std::size_t bytes = 0;
  for (Window* window : documents_.windows()) {
    bytes += part_of(View::of(*window).memory_use());
  }
  return bytes;
}

void MemoryKeeper::plan_review() {
  if (!std::exchange(review_is_planned_, true))
    agent_.after_delay("review the memory", kReviewDelay, [this] { review(); });
}

std::size_t MemoryKeeper::publish() {
  const MemoryLedger::Bytes bytes = agent_.ledger().measure();
  std::ranges::copy(bytes, agent_.status().memory_bytes.begin());
  return std::reduce(bytes.begin(), bytes.end());
}

void MemoryKeeper::review_now(bool sheds) {
  if (sheds) {
    for (Window* window : documents_.windows()) {
      if (!window->is_visible()) View::of(*window).shed();
    }
    agent_.ledger().shed();
    js::Runtime::current().shed();
  }
  publish();
}

void MemoryKeeper::review() {
  review_is_planned_ = false;
  const Outcome outcome = shed_hidden_pages();
  if (outcome.has_shed && !outcome.is_any_visible) agent_.ledger().shed();
  image::DecodedCache& decoded = image::DecodedCache::of_process();
  decoded.drop_unused();
  text::Font::drop_unused_web_fonts();

  const std::size_t total = publish();
  const auto [less, more] = std::minmax(total, bytes_at_last_trim_);
  if (outcome.has_shed || more - less > kChangeWorthTrimming) {
    ::malloc_trim(0);
    bytes_at_last_trim_ = total;
  }
  // The compositor frees its part of what was shed on its own thread, so that needs one more look.
  if (outcome.has_shed || outcome.will_shed || decoded.bytes() > 0) plan_review();
}

MemoryKeeper::Outcome MemoryKeeper::shed_hidden_pages() {
  const TimePoint now = agent_.loop().now();
  Outcome outcome;
  const std::map<DocumentId, ShedPlan> old_plans = std::exchange(plans_, {});
  for (Window* window : documents_.windows()) {
    outcome.is_any_visible |= window->is_visible();
    if (window->is_visible()) continue;

    const DocumentId id = window->environment().document;
    ShedPlan& plan = plans_[id] =
        old_plans.contains(id) ? old_plans.at(id) : ShedPlan{now + kReviewDelay, kReviewDelay};
    View& view = View::of(*window);
    if (view.memory_use().boxes == plan.box_bytes_left) continue;
    if (now < plan.due) {
      outcome.will_shed = true;
      continue;
    }
    view.shed();
    plan.box_bytes_left = view.memory_use().boxes;
    outcome.has_shed = true;
    plan.pause = std::min(plan.pause * kShedBackoff, kLongestShedPause);
    plan.due = now + plan.pause;
  }
  return outcome;
}

}  // namespace bulkhead::web
