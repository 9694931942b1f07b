// bulkhead-renderer: the zygote, and every renderer forked from it.

#include "renderer-process/zygote/zygote.h"

int main() {
  bulkhead::zygote::run();
}
