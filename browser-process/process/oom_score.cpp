#include "browser-process/process/oom_score.h"

#include <algorithm>
#include <string>

#include "common/file.h"
#include "common/log.h"
#include "common/numbers.h"
#include "common/text.h"

namespace bulkhead {
namespace {

// The kernel counts in thousandths of the machine's memory. Chromium's renderers span the same range.
constexpr int kVisibleScore = 300;
constexpr int kHighestScore = 1000;

int own_oom_score() {
  const Result<std::string> text = read_file("/proc/self/oom_score_adj");
  return text ? parse_number<int>(trim(*text)).value_or(0) : 0;
}

}  // namespace

void adjust_oom_score(int pid, Importance importance) {
  // A container may have raised the browser's own score. A visible renderer stays between the other two.
  static const int own = std::max(own_oom_score(), 0);
  const int visible = own + (kHighestScore - own) * kVisibleScore / kHighestScore;
  const int score = importance == Importance::visible ? visible : kHighestScore;
  const Status written = write_file(fmt::format("/proc/{}/oom_score_adj", pid), std::to_string(score));
  if (!written) log::info("{}", written.error().message);
}

}  // namespace bulkhead
