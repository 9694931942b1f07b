// Asio calls OpenSSL's functions by name, so this file defines those names, and each passes its call on to
// the library. If a function is missing from the list, the linker finds it in the library itself, and
// everything still works, but OpenSSL is then loaded at start-up again.
#include "browser-process/network/transport/openssl_loader.h"

#include <openssl/err.h>
#include <openssl/ssl.h>

#include "common/lazy_library.h"

namespace bulkhead {
namespace {

const LazyLibrary openssl("libssl.so." OPENSSL_MSTR(OPENSSL_SHLIB_VERSION));  // It brings libcrypto.

}  // namespace

Status load_openssl() {
  return openssl.load();
}

}  // namespace bulkhead

// The compiler checks each signature against OpenSSL's header.
#define BULKHEAD_FORWARD(Returned, name, parameters, arguments)                 \
  extern "C" Returned name parameters {                                         \
    static const auto function = BULKHEAD_FUNCTION_IN(bulkhead::openssl, name); \
    return function arguments;                                                  \
  }

// clang-format off
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
BULKHEAD_FORWARD(long, BIO_ctrl, (BIO* bio, int command, long number, void* pointer),
                 (bio, command, number, pointer))
BULKHEAD_FORWARD(size_t, BIO_ctrl_pending, (BIO* bio), (bio))
BULKHEAD_FORWARD(int, BIO_free, (BIO* bio), (bio))
BULKHEAD_FORWARD(int, BIO_new_bio_pair, (BIO** one, size_t one_size, BIO** other, size_t other_size),
                 (one, one_size, other, other_size))
BULKHEAD_FORWARD(int, BIO_read, (BIO* bio, void* data, int size), (bio, data, size))
BULKHEAD_FORWARD(int, BIO_write, (BIO* bio, const void* data, int size), (bio, data, size))
BULKHEAD_FORWARD(void, ERR_clear_error, (), ())
BULKHEAD_FORWARD(unsigned long, ERR_get_error, (), ())
BULKHEAD_FORWARD(const char*, ERR_lib_error_string, (unsigned long code), (code))
BULKHEAD_FORWARD(unsigned long, ERR_peek_error, (), ())
BULKHEAD_FORWARD(const char*, ERR_reason_error_string, (unsigned long code), (code))
BULKHEAD_FORWARD(long, SSL_CTX_ctrl, (SSL_CTX* context, int command, long number, void* pointer),
                 (context, command, number, pointer))
BULKHEAD_FORWARD(void, SSL_CTX_free, (SSL_CTX* context), (context))
BULKHEAD_FORWARD(int, SSL_CTX_load_verify_file, (SSL_CTX* context, const char* file), (context, file))
BULKHEAD_FORWARD(SSL_CTX*, SSL_CTX_new, (const SSL_METHOD* method), (method))
BULKHEAD_FORWARD(int, SSL_CTX_set_default_verify_dir, (SSL_CTX* context), (context))
BULKHEAD_FORWARD(int, SSL_CTX_set_default_verify_file, (SSL_CTX* context), (context))
BULKHEAD_FORWARD(void, SSL_CTX_set_verify, (SSL_CTX* context, int mode, SSL_verify_cb callback),
                 (context, mode, callback))
BULKHEAD_FORWARD(int, SSL_accept, (SSL* ssl), (ssl))
BULKHEAD_FORWARD(int, SSL_connect, (SSL* ssl), (ssl))
BULKHEAD_FORWARD(long, SSL_ctrl, (SSL* ssl, int command, long number, void* pointer),
                 (ssl, command, number, pointer))
BULKHEAD_FORWARD(void, SSL_free, (SSL* ssl), (ssl))
BULKHEAD_FORWARD(int, SSL_get_error, (const SSL* ssl, int result), (ssl, result))
BULKHEAD_FORWARD(void*, SSL_get_ex_data, (const SSL* ssl, int index), (ssl, index))
BULKHEAD_FORWARD(int, SSL_get_shutdown, (const SSL* ssl), (ssl))
BULKHEAD_FORWARD(long, SSL_get_verify_result, (const SSL* ssl), (ssl))
BULKHEAD_FORWARD(SSL*, SSL_new, (SSL_CTX* context), (context))
BULKHEAD_FORWARD(int, SSL_read, (SSL* ssl, void* data, int size), (ssl, data, size))
BULKHEAD_FORWARD(int, SSL_set1_host, (SSL* ssl, const char* host), (ssl, host))
BULKHEAD_FORWARD(void, SSL_set_bio, (SSL* ssl, BIO* in, BIO* out), (ssl, in, out))
BULKHEAD_FORWARD(int, SSL_set_ex_data, (SSL* ssl, int index, void* data), (ssl, index, data))
BULKHEAD_FORWARD(int, SSL_set_fd, (SSL* ssl, int fd), (ssl, fd))
BULKHEAD_FORWARD(void, SSL_set_hostflags, (SSL* ssl, unsigned flags), (ssl, flags))
BULKHEAD_FORWARD(uint64_t, SSL_set_options, (SSL* ssl, uint64_t options), (ssl, options))
BULKHEAD_FORWARD(int, SSL_write, (SSL* ssl, const void* data, int size), (ssl, data, size))
BULKHEAD_FORWARD(const SSL_METHOD*, TLS_client_method, (), ())
BULKHEAD_FORWARD(const char*, X509_get_default_cert_file_env, (), ())
BULKHEAD_FORWARD(const char*, X509_verify_cert_error_string, (long code), (code))
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
// clang-format on
