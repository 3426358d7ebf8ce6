// The exceptions that the bindings translate for Python. Invalid input is std::invalid_argument (ValueError).
#pragma once

#include <array>
#include <cstdio>
#include <stdexcept>
#include <string>

namespace riskcurve {

// An iteration ended above its tolerance. `reached` is the error at which it ended.
struct ConvergenceError : std::runtime_error {
  ConvergenceError(const std::string& message, double reached)
      : std::runtime_error(message), reached(reached) {}

  double reached;
};

// The work would exceed its memory budget. MemoryError in Python.
struct MemoryLimitError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The input is valid, but the requested method does not cover it. NotImplementedError in Python.
struct UnsupportedError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Formats a number for an error message, with six significant digits.
inline std::string format_number(double value) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%g", value);
  return text.data();
}

[[noreturn]] inline void throw_assertion_failure(const char* condition, const char* file, int line) {
  throw std::logic_error(std::string(file) + ":" + std::to_string(line) + ": assertion failed: " + condition);
}

}  // namespace riskcurve

// Checks an internal invariant. With NDEBUG the condition is compiled but not evaluated.
#ifndef NDEBUG
#define RISKCURVE_ASSERT(condition) \
  ((condition) ? void() : ::riskcurve::throw_assertion_failure(#condition, __FILE__, __LINE__))
#else
#define RISKCURVE_ASSERT(condition) static_cast<void>(false && (condition))
#endif
