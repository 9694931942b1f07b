// The build runs this to make the file that engine_cache.h describes.
#include "renderer-process/js/engine_cache.h"

int main(int argc, char** argv) {
  const bulkhead::Status written =
      argc == 2 ? bulkhead::js::write_engine_cache(argv[1]) : bulkhead::fail("usage: cache-writer FILE");
  if (!written) fmt::print(stderr, "{}\n", written.error().message);
  return written ? 0 : 1;
}
