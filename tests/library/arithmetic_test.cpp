#include <gtest/gtest.h>

#include <functional>

#include "library/study.hpp"

namespace clstudy::test {
namespace {

constexpr int chain_length = 37;
constexpr std::uint64_t all_32_bits = 0xffffffff;
constexpr std::uint64_t all_64_bits = ~std::uint64_t{0};

using Word = std::uint64_t;
using WordOperation = std::function<Word(Word x, Word operand)>;

std::vector<std::string> chain_settings(int n) {
  return {"n=" + std::to_string(n), "length=" + std::to_string(chain_length)};
}

template <class T, class Operation>
std::vector<T> chain_ends(std::vector<T> operands, const Operation& operation) {
  for (T& operand : operands) {
    T x = 1;
    for (int step = 1; step <= chain_length; ++step) x = operation(x, operand, step);
    operand = x;
  }
  return operands;
}

std::vector<Word> word_chain_ends(const std::vector<Word>& operands, const WordOperation& operation,
                                  Word mask) {
  return chain_ends(operands, [&](Word x, Word operand, int step) {
    return (operation(x, operand) + step) & mask;
  });
}

void expect_right_integer_chains(const CheckedStudy& study) {
  const std::pair<std::string, WordOperation> operations[] = {
      {"XOR", std::bit_xor<>()},
      {"MULTIPLY", std::multiplies<>()},
      {"DIVIDE", [](Word x, Word operand) { return operand / x; }},
      {"MODULO", [](Word x, Word operand) { return operand % x; }}};
  for (const auto& [name, operation] : operations) {
    for (const std::string bits : {"32", "64"}) {
      const std::string variant = "int" + bits + "[op=" + name + "]";
      EXPECT_EQ(study.output<Word>(variant, "results_" + bits),
                word_chain_ends(study.input<Word>("operands_" + bits), operation,
                                bits == "32" ? all_32_bits : all_64_bits))
          << variant;
    }
  }
  const std::vector<Word> narrow = word_chain_ends(
      study.input<Word>("operands_24"),
      [](Word x, Word operand) { return x % (1 << 24) * operand; }, all_32_bits);
  EXPECT_EQ(study.output<Word>("int24[op=MUL24]", "results_32"), narrow);
  EXPECT_EQ(study.output<Word>("int24[op=MASKED_MULTIPLY]", "results_32"), narrow);
}

void expect_right_float_chains(const CheckedStudy& study) {
  const std::vector<double> operands = study.input("operands_float");
  const auto multiply = [](double x, double operand, int step) { return x * operand + step; };
  const auto divide = [](double x, double operand, int step) { return operand / x + step; };
  expect_near(study.output("float[op=MULTIPLY]", "results_float"), chain_ends(operands, multiply),
              0, 2e-6);
  expect_near(study.output("float[op=DIVIDE]", "results_float"), chain_ends(operands, divide), 0,
              2e-6);
}

TEST(ArithmeticStudy, EachOperationEndsItsChainRight) {
  for (const int n : {1, 255, 10007}) {
    SCOPED_TRACE(n);
    const CheckedStudy study("integer-arithmetic", chain_settings(n));
    EXPECT_EQ(study.variants().size(), 12U);
    expect_right_integer_chains(study);
    expect_right_float_chains(study);
  }
}

TEST(ArithmeticStudy, BothStylesEndEveryChainRight) {
  for (const int n : {1, 255, 1009, 1 << 15}) {
    const CheckedStudy study("integer-arithmetic-styles", chain_settings(n));
    const std::vector<Word> right =
        word_chain_ends(study.input<Word>("operands"), std::multiplies<>(), all_32_bits);
    for (const std::string& variant : study.variants()) {
      EXPECT_EQ(study.output<Word>(variant, "results"), right) << variant << " at n = " << n;
    }
  }
}

}  // namespace
}  // namespace clstudy::test
