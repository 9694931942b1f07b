#include "common/thread.h"

#include <sys/prctl.h>
#include <unistd.h>

#include "common/trace.h"

namespace bulkhead {
namespace {

thread_local std::string current_thread_name = "main";

}  // namespace

void set_thread_name(std::string_view name) {
  current_thread_name = name;
  if (::gettid() != ::getpid()) ::prctl(PR_SET_NAME, current_thread_name.c_str());
  trace::name_thread(name);
}

const std::string& thread_name() {
  return current_thread_name;
}

}  // namespace bulkhead
