#include "renderer-process/web/leaves/web-crypto/primitives.h"

#include <fmt/format.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>

#include <climits>
#include <memory>

#include "common/lazy_library.h"
#include "renderer-process/js/exception.h"

#define OPENSSL(name) BULKHEAD_FUNCTION_IN(loaded_libcrypto(), name)

namespace bulkhead::web::crypto {
namespace {

const LazyLibrary libcrypto("libcrypto.so." OPENSSL_MSTR(OPENSSL_SHLIB_VERSION));

js::Exception failure(std::string_view cause) {
  return js::dom_exception("OperationError", cause);
}

const LazyLibrary& loaded_libcrypto() {
  if (const Status loaded = libcrypto.load(); !loaded) throw failure(loaded.error().message);
  // The sandbox hides its configuration file.
  BULKHEAD_FUNCTION_IN(libcrypto, OPENSSL_init_crypto)(OPENSSL_INIT_NO_LOAD_CONFIG | OPENSSL_INIT_NO_ATEXIT,
                                                       nullptr);
  return libcrypto;
}

void check(bool succeeded, std::string_view cause = "OpenSSL refused the operation") {
  if (!succeeded) throw failure(cause);
}

// Never null, which OpenSSL would take to mean "as before".
const unsigned char* bytes_in(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.empty() ? "" : text.data());
}

unsigned char* room_in(std::string& text) {
  return reinterpret_cast<unsigned char*>(text.data());
}

int size_of(std::string_view text) {
  check(text.size() < INT_MAX / 2, "the data is too large");
  return static_cast<int>(text.size());
}

const EVP_MD* method_of(const Hash& hash) {
  std::string name = hash.name;
  std::erase(name, '-');
  const EVP_MD* method = OPENSSL(EVP_get_digestbyname)(name.c_str());
  check(method != nullptr);
  return method;
}

}  // namespace

std::string digest(const Hash& hash, std::string_view data) {
  std::string result(EVP_MAX_MD_SIZE, '\0');
  unsigned size = 0;
  check(OPENSSL(EVP_Digest)(data.data(), data.size(), room_in(result), &size, method_of(hash), nullptr) == 1);
  return result.substr(0, size);
}

std::string hmac(const Hash& hash, std::string_view key, std::string_view data) {
  std::string result(EVP_MAX_MD_SIZE, '\0');
  unsigned size = 0;
  check(OPENSSL(HMAC)(method_of(hash), bytes_in(key), size_of(key), bytes_in(data), data.size(),
                      room_in(result), &size) != nullptr);
  return result.substr(0, size);
}

bool equal_in_constant_time(std::string_view left, std::string_view right) {
  return left.size() == right.size() && OPENSSL(CRYPTO_memcmp)(left.data(), right.data(), left.size()) == 0;
}

std::string pbkdf2(const Hash& hash, std::string_view password, std::string_view salt,
                   std::uint32_t iterations, std::size_t bytes) {
  check(iterations > 0 && iterations <= INT_MAX, "the number of iterations is out of range");
  std::string result(bytes, '\0');
  check(bytes == 0 || OPENSSL(PKCS5_PBKDF2_HMAC)(password.data(), size_of(password), bytes_in(salt),
                                                 size_of(salt), static_cast<int>(iterations), method_of(hash),
                                                 size_of(result), room_in(result)) == 1);
  return result;
}

// https://www.rfc-editor.org/rfc/rfc5869#section-2
std::string hkdf(const Hash& hash, std::string_view key, std::string_view salt, std::string_view info,
                 std::size_t bytes) {
  const std::string extracted = hmac(hash, salt, key);
  check(bytes <= UCHAR_MAX * extracted.size(), "HKDF cannot derive so many bits");
  std::string result;
  std::string block;
  for (unsigned char round = 1; result.size() < bytes; ++round) {
    block = hmac(hash, extracted, block.append(info) + static_cast<char>(round));
    result += block;
  }
  return result.substr(0, bytes);
}

std::string aes(const AesJob& job, std::string_view data) {
  const std::string name = job.mode == std::string_view("WRAP")
                               ? fmt::format("id-aes{}-wrap", job.key.size() * 8)
                               : fmt::format("AES-{}-{}", job.key.size() * 8, job.mode);
  const std::unique_ptr<EVP_CIPHER, void (*)(EVP_CIPHER*)> cipher(
      OPENSSL(EVP_CIPHER_fetch)(nullptr, name.c_str(), nullptr), OPENSSL(EVP_CIPHER_free));
  const std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX*)> owner(OPENSSL(EVP_CIPHER_CTX_new)(),
                                                                         OPENSSL(EVP_CIPHER_CTX_free));
  EVP_CIPHER_CTX* state = owner.get();
  const auto control = [&](int command, std::size_t size, void* bytes) {
    check(OPENSSL(EVP_CIPHER_CTX_ctrl)(state, command, static_cast<int>(size), bytes) > 0);
  };
  const int direction = job.encrypts ? 1 : 0;
  check(cipher && owner &&
        OPENSSL(EVP_CipherInit_ex)(state, cipher.get(), nullptr, nullptr, nullptr, direction) == 1);
  if (job.tag_bytes > 0) control(EVP_CTRL_AEAD_SET_IVLEN, size_of(job.iv), nullptr);
  check(OPENSSL(EVP_CipherInit_ex)(state, nullptr, nullptr, bytes_in(job.key),
                                   job.iv.empty() ? nullptr : bytes_in(job.iv), direction) == 1);

  std::string tag(job.tag_bytes, '\0');
  if (job.tag_bytes > 0 && !job.encrypts) {
    check(data.size() >= job.tag_bytes, "the data is shorter than its tag");
    tag = data.substr(data.size() - job.tag_bytes);
    data.remove_suffix(job.tag_bytes);
    control(EVP_CTRL_AEAD_SET_TAG, tag.size(), tag.data());
  }
  int written = 0;
  int last_written = 0;
  if (!job.additional_data.empty())
    check(OPENSSL(EVP_CipherUpdate)(state, nullptr, &written, bytes_in(job.additional_data),
                                    size_of(job.additional_data)) == 1);
  std::string result(data.size() + EVP_MAX_BLOCK_LENGTH, '\0');
  check(OPENSSL(EVP_CipherUpdate)(state, room_in(result), &written, bytes_in(data), size_of(data)) == 1 &&
            OPENSSL(EVP_CipherFinal_ex)(state, room_in(result) + written, &last_written) == 1,
        job.encrypts ? "the data cannot be encrypted" : "the key is wrong, or the data is damaged");
  result.resize(written + last_written);
  if (job.tag_bytes == 0 || !job.encrypts) return result;
  control(EVP_CTRL_AEAD_GET_TAG, tag.size(), tag.data());
  return result + tag;
}

}  // namespace bulkhead::web::crypto
