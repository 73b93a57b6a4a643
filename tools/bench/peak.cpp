// Prints the GFLOP/s that one core reaches on nothing but independent multiply-adds.
#include <algorithm>
#include <chrono>
#include <cstdio>

#if defined(__AVX512F__)
constexpr int kLanes = 16;
#elif defined(__AVX__)
constexpr int kLanes = 8;
#else
constexpr int kLanes = 4;
#endif
typedef float Floats __attribute__((vector_size(4 * kLanes)));

int main() {
  constexpr int kChains = 12, kRepeats = 1'000'000;
  volatile float unknown = 0.5f;
  double best = 0;
  for (int round = 0; round < 50; ++round) {
    const Floats half = Floats{} + unknown;
    Floats sums[kChains];
    for (Floats& sum : sums) sum = Floats{} + unknown;
    const auto start = std::chrono::steady_clock::now();
    for (int repeat = 0; repeat < kRepeats; ++repeat) {
#pragma GCC unroll 12
      for (Floats& sum : sums) sum = sum * half + half;
    }
    for (const Floats& sum : sums) {
      for (int lane = 0; lane < kLanes; ++lane) unknown = sum[lane] / 2;
    }
    const std::chrono::duration<double, std::nano> time = std::chrono::steady_clock::now() - start;
    best = std::max(best, 2.0 * kLanes * kChains * kRepeats / time.count());
  }
  std::printf("%.0f\n", best);
}
