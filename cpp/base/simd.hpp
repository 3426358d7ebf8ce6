// SIMD packets of the widest register of this build. This is the only file that uses Eigen's private packet
// API or compiler intrinsics.
#pragma once

#include "base/arrays.hpp"

namespace riskcurve::simd {

using Eigen::internal::padd;                  // a + b
using Eigen::internal::plogical_shift_right;  // a >> N, filling with zeros
using Eigen::internal::plset;                 // a, a + 1, a + 2, ...
using Eigen::internal::pmadd;                 // a·b + c
using Eigen::internal::pmul;                  // a·b
using Eigen::internal::pnmadd;                // c − a·b
using Eigen::internal::predux;                // the sum of the lanes
using Eigen::internal::prefetch;
using Eigen::internal::pstoreu;  // an unaligned store
using Eigen::internal::pxor;

template <class Real>
using Packet = typename Eigen::internal::packet_traits<Real>::type;
template <class Real>
inline constexpr Index kLaneCount = Eigen::internal::packet_traits<Real>::size;

#if defined(__AVX512F__) || defined(__aarch64__)
inline constexpr int kRegisterCount = 32;
#else
inline constexpr int kRegisterCount = 16;
#endif

template <class Real>
Packet<Real> broadcast(Real x) {
  return Eigen::internal::pset1<Packet<Real>>(x);
}

// Loads one packet of Real from unaligned memory. T is Real, or else float or int16_t, which is widened.
template <class Real, class T>
Packet<Real> load(const T* source) {
  if constexpr (std::is_same_v<Real, T>) {
    return Eigen::internal::ploadu<Packet<Real>>(source);
#if defined(__AVX512F__)
  } else if constexpr (std::is_same_v<T, float>) {
    return _mm512_cvtps_pd(_mm256_loadu_ps(source));
  } else if constexpr (std::is_same_v<Real, float>) {
    return _mm512_cvtepi32_ps(_mm512_cvtepi16_epi32(_mm256_loadu_epi16(source)));
  } else {
    return _mm512_cvtepi64_pd(_mm512_cvtepi16_epi64(_mm_loadu_epi16(source)));
#elif defined(__AVX2__)
  } else if constexpr (std::is_same_v<T, float>) {
    return _mm256_cvtps_pd(_mm_loadu_ps(source));
  } else if constexpr (std::is_same_v<Real, float>) {
    return _mm256_cvtepi32_ps(
        _mm256_cvtepi16_epi32(_mm_loadu_si128(reinterpret_cast<const __m128i*>(source))));
  } else {
    return _mm256_cvtepi32_pd(_mm_cvtepi16_epi32(_mm_loadu_si64(source)));
#else
  } else {
    Real widened[kLaneCount<Real>];
    std::copy_n(source, kLaneCount<Real>, widened);
    return load<Real>(widened);
#endif
  }
}

// Loads the last `count` entries of a column, and sets the remaining lanes to zero.
template <class Real, class T>
Packet<Real> load_tail(const T* source, Index count) {
  if constexpr (std::is_same_v<T, int16_t>) {
    return load<Real>(source);  // 16-bit columns are never views, so they are padded with zeros
  } else {
#if defined(__AVX512F__)
    return _mm512_maskz_loadu_pd(static_cast<__mmask8>((1 << count) - 1), source);
#elif defined(__AVX2__)
    const __m256i mask = _mm256_cmpgt_epi64(_mm256_set1_epi64x(count), _mm256_setr_epi64x(0, 1, 2, 3));
    return _mm256_maskload_pd(source, mask);
#else
    double entries[kLaneCount<double>] = {};
    std::copy_n(source, count, entries);
    return load<double>(entries);
#endif
  }
}

// Returns the unsigned 64-bit product of the low 32 bits of each pair of lanes.
inline Packet<int64_t> multiply_low_words(Packet<int64_t> a, Packet<int64_t> b) {
#if defined(__AVX512F__)
  return _mm512_mul_epu32(a, b);
#elif defined(__AVX2__)
  return _mm256_mul_epu32(a, b);
#elif defined(EIGEN_VECTORIZE_SSE2)
  return _mm_mul_epu32(a, b);
#elif defined(EIGEN_VECTORIZE_NEON)
  return vreinterpretq_s64_u64(
      vmull_u32(vreinterpret_u32_s32(vmovn_s64(a)), vreinterpret_u32_s32(vmovn_s64(b))));
#else
  return uint64_t{static_cast<uint32_t>(a)} * static_cast<uint32_t>(b);
#endif
}

// Calls body(0), ..., body(N − 1) without a loop, so that arrays of packets stay in registers.
template <int N, class Body>
inline void unroll(Body&& body) {
  [&]<int... I>(std::integer_sequence<int, I...>) { (body(I), ...); }(std::make_integer_sequence<int, N>{});
}

// Calls body(i, load_packet) for the first row i of each packet in [begin, end). A view has no padding, so
// the last load_packet does not read past `end`.
template <class Real, class Body>
void for_each_packet(Index begin, Index end, Body body) {
  for (; begin + kLaneCount<Real> <= end; begin += kLaneCount<Real>) {
    body(begin, [](auto* source) { return load<Real>(source); });
  }
  if (begin < end) {
    body(begin, [count = end - begin](auto* source) { return load_tail<Real>(source, count); });
  }
}

// Transposes the square block whose rows are the packets load_row(0), load_row(1), ..., and stores its column
// j at destination + j·stride.
template <class LoadRow>
void store_transposed(LoadRow load_row, double* destination, Index stride) {
  Eigen::internal::PacketBlock<Packet<double>, kLaneCount<double>> block;
  unroll<kLaneCount<double>>([&](int i) { block.packet[i] = load_row(i); });
  Eigen::internal::ptranspose(block);
  unroll<kLaneCount<double>>([&](int j) { pstoreu(destination + j * stride, block.packet[j]); });
}

}  // namespace riskcurve::simd

// Marks a kernel whose lambdas must all be inlined.
#ifdef __GNUC__
#define RISKCURVE_KERNEL [[gnu::flatten]]
#else
#define RISKCURVE_KERNEL
#endif
