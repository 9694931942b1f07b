#include "browser-process/network/transport/tls_context.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <cstdlib>
#include <system_error>

#include "browser-process/network/transport/openssl_loader.h"
#include "common/url/host.h"

namespace bulkhead {
namespace {

// Certificates have neither the brackets of an IPv6 address nor a domain's final dot.
std::string name_in_certificate(const std::string& host) {
  if (host.starts_with('[')) return host.substr(1, host.size() - 2);
  return host.ends_with('.') ? host.substr(0, host.size() - 1) : host;
}

}  // namespace

std::string take_openssl_error() {
  const unsigned long code = ERR_get_error();
  ERR_clear_error();
  if (ERR_SYSTEM_ERROR(code)) return std::generic_category().message(ERR_GET_REASON(code));
  const char* reason = ERR_reason_error_string(code);
  return reason != nullptr ? reason : "OpenSSL gave no reason";
}

void OpenSslDeleter::operator()(SSL* session) const {
  SSL_free(session);
}

void OpenSslDeleter::operator()(SSL_CTX* context) const {
  SSL_CTX_free(context);
}

Status TlsContext::set_up() {
  if (context_) return {};
  if (Status loaded = load_openssl(); !loaded) return loaded;
  context_.reset(SSL_CTX_new(TLS_client_method()));
  if (!context_) return fail("cannot set up TLS: {}", take_openssl_error());
  SSL_CTX_set_min_proto_version(context_.get(), TLS1_2_VERSION);
  SSL_CTX_set_verify(context_.get(), SSL_VERIFY_PEER, nullptr);

  // The system's folder of roots is read a certificate at a time, as needed. Its bundle of the same roots
  // would be parsed whole, and stall the thread, so a bundle is read only if the user names one.
  SSL_CTX_set_default_verify_dir(context_.get());
  if (std::getenv(X509_get_default_cert_file_env()) != nullptr)
    SSL_CTX_set_default_verify_file(context_.get());
  return {};
}

Status TlsContext::trust(const std::string& ca_file) {
  if (Status ready = set_up(); !ready) return ready;
  if (SSL_CTX_load_verify_file(context_.get(), ca_file.c_str()) == 1) return {};
  return fail("cannot read PEM certificates from {}: {}", ca_file, take_openssl_error());
}

Result<TlsSession> TlsContext::start_session(const std::string& host) {
  if (const Status ready = set_up(); !ready) return ready.error();
  const std::string name = name_in_certificate(host);
  // OpenSSL would check no name for the first, and accept any subdomain for the second.
  if (name.empty() || name.starts_with('.')) return fail("no certificate can be valid for {}", host);

  TlsSession session(SSL_new(context_.get()));
  const bool is_ready = session && SSL_set1_host(session.get(), name.c_str()) == 1 &&
                        (is_ip_address(host) || SSL_set_tlsext_host_name(session.get(), name.c_str()) == 1);
  if (!is_ready) return fail("cannot set up TLS for {}: {}", host, take_openssl_error());
  // As in Chromium, only the subject's alternative names count.
  SSL_set_hostflags(session.get(),
                    X509_CHECK_FLAG_NEVER_CHECK_SUBJECT | X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
  return session;
}

}  // namespace bulkhead
