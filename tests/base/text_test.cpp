#include "base/text.hpp"

#include <gtest/gtest.h>

#include <set>

#include "base/process.hpp"
#include "base/random.hpp"
#include "base/units.hpp"
#include "base/value.hpp"

namespace clstudy {
namespace {

using Words = std::vector<std::string>;

TEST(Text, SplitsJoinsAndReplaces) {
  EXPECT_EQ(split(",a,,b", ','), (Words{"", "a", "", "b"}));
  EXPECT_EQ(join({"", "a", ""}, "-"), "-a-");
  EXPECT_EQ(split_lines("a\r\n\nb\n"), (Words{"a", "", "b"}));
  EXPECT_EQ(split_lines(""), Words{});
  EXPECT_EQ(trim(" \ta b\r\n"), "a b");
  EXPECT_EQ(replace_all("aaa", "a", "aa"), "aaaaaa");
  EXPECT_EQ(replace_all("a", "", "b"), "a");
  EXPECT_EQ(lower_case("CafÉ"), "cafÉ");
}

TEST(Text, SuggestsOnlyNearNames) {
  const Words known = {"global", "local", "kernel"};
  EXPECT_EQ(suggestion("golbal", known), "; did you mean 'global'?");
  EXPECT_EQ(suggestion("LOCAL", known), "; did you mean 'local'?");
  EXPECT_EQ(suggestion("source", known), "");
}

TEST(Text, QuotedWordsReachAProgramUnchanged) {
  const Words words = {"", "a b", "it's", "$HOME", "`true`", "*", "~", "é\n", "a\\b", "n=1,2"};
  EXPECT_EQ(run_program({"sh", "-c", "printf '%s|' " + shell_command(words)}).out,
            join(words, "|") + "|");
  EXPECT_EQ(shell_quote("--out=a/b.c"), "--out=a/b.c");
}

TEST(Text, FileNamesAreSafeAndDistinct) {
  std::set<std::string> seen;
  for (const std::string& name : Words{"", ".", "..", "a/b", "a b", "a_b", "-a", "_-a",
                                       std::string(300, 'a'), std::string(301, 'a')}) {
    const std::string safe = file_name_for(name);
    EXPECT_TRUE(seen.insert(safe).second) << name;
    EXPECT_EQ(safe.find_first_of("/ "), safe.npos) << name;
    EXPECT_EQ(safe.find_first_not_of(".-"), 0U) << name;
    EXPECT_LT(safe.size(), 100U);
  }
  EXPECT_EQ(file_name_for("swi-2.x"), "swi-2.x");
}

TEST(Units, RoundingCarriesIntoTheNextDigitOrUnit) {
  EXPECT_EQ(format_significant(9.996), "10.0");
  EXPECT_EQ(format_significant(-5483), "-5,480");
  EXPECT_EQ(format_significant(0.01234), "0.0123");
  EXPECT_EQ(format_seconds(4.8e-6), "4.80 µs");
  EXPECT_EQ(format_seconds(0.9996e-3), "1.00 ms");
  EXPECT_EQ(format_wait(59.5), "1 min 0 s");
  EXPECT_EQ(format_wait(3900), "1 h 5 min");
  EXPECT_EQ(format_bytes(512), "512 B");
  EXPECT_EQ(format_bytes(24 << 20), "24.0 MiB");
  EXPECT_EQ(format_count(UINT64_MAX), "18,446,744,073,709,551,615");
  EXPECT_EQ(count_of(1, "element") + ", " + count_of(1024, "element"), "1 element, 1,024 elements");
}

TEST(Text, ReadsALeadingIntegerOrZero) {
  EXPECT_EQ(leading_integer(" 12 (column 3)"), 12);
  for (const char* none : {"", "line", "99999999999"}) EXPECT_EQ(leading_integer(none), 0) << none;
}

TEST(Params, KeepTheirOrderAndKindWhenReplaced) {
  const Params params{{{"n", 1}, {"scale", 2.0}}};
  EXPECT_EQ(params.with({{{"kind", "float"}, {"n", 1e100}}}).text(),
            "n=1e+100, scale=2.0, kind=float");
  EXPECT_EQ(params.find("m"), nullptr);
}

TEST(Random, IsSplitMix64) {
  Random random(0);
  EXPECT_EQ(random.bits(), 0xe220a8397b1dcdafU);
  EXPECT_EQ(random.bits(), 0x6e789e6aa1b965f4U);
}

TEST(Random, ShortNamesGetDistinctStreams) {
  std::set<std::uint64_t> seeds;
  for (char a = 'a'; a <= 'z'; ++a) {
    for (char b = 'a'; b <= 'z'; ++b) seeds.insert(derive_seed(1, std::string{a, b}));
  }
  EXPECT_EQ(seeds.size(), 26U * 26);
}

TEST(Random, ShufflesIntoEveryOrderEqually) {
  Random random(3);
  std::map<std::vector<int>, int> counts;
  for (int i = 0; i < 6000; ++i) {
    std::vector items = {1, 2, 3};
    random.shuffle(items);
    ++counts[items];
  }
  EXPECT_EQ(counts.size(), 6U);
  for (const auto& entry : counts) EXPECT_NEAR(entry.second, 1000, 100);
}

}  // namespace
}  // namespace clstudy
