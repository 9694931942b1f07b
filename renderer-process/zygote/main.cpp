// bulkhead-renderer: the zygote, and every renderer forked from it.

#include <unistd.h>

#include "common/log.h"
#include "renderer-process/zygote/zygote.h"

int main() {
  bulkhead::log::start("zygote", bulkhead::log::Level::warn);
  const bulkhead::Status ended = bulkhead::zygote::run();
  if (!ended) bulkhead::log::error("{}", ended.error().message);
  // The engine's static destructors expect it to have been shut down.
  ::_exit(ended ? 0 : 1);
}
