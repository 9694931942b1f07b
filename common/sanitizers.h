// Whether this build has a sanitizer, whose needs a few places have to allow for.
#pragma once

// GCC tells by a macro, and Clang by __has_feature, which GCC 12 lacks.
#ifdef __has_feature
#define BULKHEAD_HAS_FEATURE(name) __has_feature(name)
#else
#define BULKHEAD_HAS_FEATURE(name) 0
#endif

namespace bulkhead {

#if defined(__SANITIZE_THREAD__) || BULKHEAD_HAS_FEATURE(thread_sanitizer)
inline constexpr bool kHasThreadSanitizer = true;
#else
inline constexpr bool kHasThreadSanitizer = false;
#endif

#if defined(__SANITIZE_ADDRESS__) || BULKHEAD_HAS_FEATURE(address_sanitizer)
inline constexpr bool kHasSanitizer = true;
#else
inline constexpr bool kHasSanitizer = kHasThreadSanitizer;
#endif

}  // namespace bulkhead
