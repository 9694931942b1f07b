// Looks over a renderer's memory a little after each spell of work. It has hidden pages shed what they can
// rebuild, gives freed memory back to the kernel, and publishes the ledger's figures. A renderer that runs no
// task is never woken for this. It belongs to the main thread.
#pragma once

#include <map>
#include <optional>

#include "renderer-process/web/front/renderer/local_documents.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {

class MemoryKeeper {
 public:
  MemoryKeeper(Agent& agent, const LocalDocuments& documents, const Widgets& widgets);

  // For when the browser asks. If it `sheds`, no hidden page gets its usual respite.
  void review_now(bool sheds);

 private:
  // When a hidden page may next shed.
  struct ShedPlan {
    TimePoint due;
    Duration pause;
    std::optional<std::size_t> box_bytes_left;  // By its last shedding.
  };

  struct Outcome {
    bool has_shed = false;
    bool will_shed = false;
    bool is_any_visible = false;
  };

  void open_accounts(const Widgets& widgets);
  std::size_t sum_over_views(std::size_t (*part_of)(const View::MemoryUse&)) const;
  void plan_review();
  void review();
  std::size_t publish();  // Returns the ledger's total.
  Outcome shed_hidden_pages();

  Agent& agent_;
  const LocalDocuments& documents_;
  std::map<DocumentId, ShedPlan> plans_;
  std::size_t bytes_at_last_trim_ = 0;
  bool review_is_planned_ = false;
};

}  // namespace bulkhead::web
