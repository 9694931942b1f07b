#include "common/lazy_library.h"

#include <dlfcn.h>

#include <cerrno>
#include <tuple>
#include <vector>

#include "common/check.h"

namespace bulkhead {
namespace {

std::vector<const LazyLibrary*>& lazy_libraries() {
  static std::vector<const LazyLibrary*> libraries;
  return libraries;
}

}  // namespace

LazyLibrary::LazyLibrary(const char* file_name) : file_name_(file_name) {
  lazy_libraries().push_back(this);
}

void LazyLibrary::load_all() {
  for (const LazyLibrary* library : lazy_libraries()) {
    std::ignore = library->load();  // Whoever needs it will hear of the failure.
  }
}

Status LazyLibrary::load() const {
  if (::dlopen(file_name_, RTLD_NOW) != nullptr) return {};
  return fail("cannot load a library: {}", ::dlerror());
}

void* LazyLibrary::find(const char* symbol) const {
  const int callers_errno = errno;  // Callers of SSL_read() and the like judge a failure by it.
  void* const library = ::dlopen(file_name_, RTLD_NOW);
  BULKHEAD_CHECK(library != nullptr);
  void* const found = ::dlsym(library, symbol);
  BULKHEAD_CHECK(found != nullptr);
  errno = callers_errno;
  return found;
}

}  // namespace bulkhead
