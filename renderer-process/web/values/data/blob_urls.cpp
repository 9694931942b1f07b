#include "renderer-process/web/values/data/blob_urls.h"

#include <boost/uuid/random_generator.hpp>
#include <boost/uuid/uuid_io.hpp>

#include <map>
#include <mutex>

#include "renderer-process/js/binder.h"
#include "renderer-process/web/scope/global_scope.h"
#include "renderer-process/web/values/data/blob.h"

namespace bulkhead::web {
namespace {

struct BlobUrlStore {
  struct Entry {
    std::shared_ptr<const BlobData> data;
    const void* creator;  // Only compared.
  };

  std::mutex mutex;
  std::map<std::string, Entry> entries;
};

BlobUrlStore blob_url_store;

std::string create_blob_url(Blob& blob) {
  const GlobalScope& scope = GlobalScope::current();
  std::string url = fmt::format("blob:{}/{}", scope.environment().origin.serialize(),
                                boost::uuids::to_string(boost::uuids::random_generator()()));
  const std::scoped_lock lock(blob_url_store.mutex);
  blob_url_store.entries[url] = {blob.data(), &scope};
  return url;
}

// A renderer may hold several origins, and none may revoke another's.
void revoke_blob_url(const std::string& url) {
  if (!url.starts_with(fmt::format("blob:{}/", GlobalScope::current().environment().origin.serialize())))
    return;
  const std::scoped_lock lock(blob_url_store.mutex);
  blob_url_store.entries.erase(url);
}

}  // namespace

std::shared_ptr<const BlobData> resolve_blob_url(const Url& url) {
  const std::scoped_lock lock(blob_url_store.mutex);
  const auto found = blob_url_store.entries.find(url.without_fragment().href());
  return found == blob_url_store.entries.end() ? nullptr : found->second.data;
}

void revoke_blob_urls_of(const GlobalScope& creator) {
  const std::scoped_lock lock(blob_url_store.mutex);
  std::erase_if(blob_url_store.entries, [&](const auto& entry) { return entry.second.creator == &creator; });
}

void bind_blob_urls(js::Interface& url_interface) {
  js::Binder<js::Cell>(url_interface, 0)
      .static_method("createObjectURL", create_blob_url)
      .static_method("revokeObjectURL", revoke_blob_url);
}

}  // namespace bulkhead::web
