// Faulting in 4 KiB pages costs more than a pass over them, so large arrays ask Linux for huge pages.
#pragma once

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <memory>

namespace riskcurve {

inline constexpr size_t kHugePageBytes = size_t{2} << 20;

// Applies to the whole huge pages within these bytes.
inline void request_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] size_t bytes) {
#ifdef __linux__
  if (std::align(kHugePageBytes, kHugePageBytes, start, bytes) != nullptr) {
    madvise(start, bytes / kHugePageBytes * kHugePageBytes, MADV_HUGEPAGE);
  }
#endif
}

}  // namespace riskcurve
