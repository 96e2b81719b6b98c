#include <cmath>
#include <numeric>
#include <set>

#include "fixtures.hpp"

namespace clstudy::data {
namespace {

std::vector<ElementType> every_kind_of_type() {
  std::vector<ElementType> types = {point_type()};
  for (const std::string& name : names_of<Scalar>()) {
    for (const std::size_t lanes : {1, 3, 4})
      types.push_back(vector_type(*enum_named<Scalar>(name), lanes));
  }
  return types;
}

TEST(Half, EveryValueSurvivesARoundTripAndTiesGoToEven) {
  Half low{};
  Half high{};
  for (low.bits = 0; low.bits < 0x7bff; ++low.bits) {
    high.bits = low.bits + 1;
    const double middle = (static_cast<double>(low) + high) / 2;
    ASSERT_EQ(Half(static_cast<double>(low)).bits, low.bits);
    ASSERT_EQ(Half(middle).bits, low.bits % 2 == 0 ? low.bits : high.bits);
    ASSERT_EQ(Half(-std::nextafter(middle, infinity)).bits, high.bits | 0x8000);
  }
  EXPECT_EQ(Half(1.0).bits, 0x3c00);
  EXPECT_EQ(Half(0x1p-24).bits, 1);
  EXPECT_EQ(static_cast<double>(Half(65519.0)), 65504);
  EXPECT_EQ(static_cast<double>(Half(-65520.0)), -infinity);
}

TEST(Fill, GivesTheSameBytesHoweverTheRangesAreCut) {
  for (const ElementType& type : every_kind_of_type()) {
    const Data data = buffer(type, {31, 7, 5});
    for (const Fill& fill :
         {Fill{}, fill_of(FillKind::iota), fill_of(FillKind::constant, {3}),
          fill_of(FillKind::uniform, {0, 99}), fill_of(FillKind::normal, {50, 9}),
          formula({"(i + x + 2 * y + 3 * z + lane) % 100"})}) {
      const Reader reader = contents(data, fill, {}, 5);
      Bytes pieces(data.bytes(), std::byte{0x11});
      for_ranges(data.count, 37, [&](std::size_t first, std::size_t count) {
        reader(first, {&pieces[first * type.size], count * type.size});
      });
      ASSERT_TRUE(pieces == bytes_of(data, reader)) << type.name << " " << name_of(fill.kind);
    }
  }
}

TEST(Fill, ARangeThatSeveralCoresShareHasTheSameBytes) {
  for (const ElementType& type : {vector_type(Scalar::f32, 1), point_type()}) {
    const Data data = buffer(type, {1021, 307});
    for (const Fill& fill :
         {Fill{}, fill_of(FillKind::normal, {50, 9}), formula({"(x + y) % 99"})}) {
      const Reader reader = contents(data, fill, {}, 5);
      Bytes whole(data.bytes());
      reader(0, whole);
      Bytes pieces(data.bytes());
      for_ranges(data.count, 1001, [&](std::size_t first, std::size_t count) {
        reader(first, {&pieces[first * type.size], count * type.size});
      });
      ASSERT_TRUE(pieces == whole) << type.name << " " << name_of(fill.kind);
    }
  }
}

TEST(Fill, AnErrorOnSeveralCoresNamesTheEarliestElement) {
  const Data data = buffer(vector_type(Scalar::i32, 1), {1 << 20});
  const Reader reader = contents(data, formula({"1 / (i % 600000 == 400000 ? 0 : 1)"}), {}, 5);
  Bytes whole(data.bytes());
  EXPECT_THAT([&] { reader(0, whole); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("at i = 400000:")));
}

TEST(Fill, DefaultValuesArePositiveVariedAndSmall) {
  for (const ElementType& type : every_kind_of_type()) {
    const Numbers numbers = numbers_of(buffer(type, {2000}), {});
    const std::set<double> values(numbers.begin(), numbers.end());
    const Scalar scalar = type.members.back().scalar;
    EXPECT_GE(*values.begin(), 0.1) << type.name;
    EXPECT_LE(*values.rbegin(), is_float(scalar)       ? 1
                                : scalar == Scalar::u8 ? 255
                                                       : 100)
        << type.name;
    EXPECT_GE(values.size(), 11U) << type.name;
  }
}

TEST(Fill, RandomValuesDependOnTheSeedAndTheIdentityAlone) {
  const Data a = buffer("uchar4", {8, 8});
  Data b = image("uchar4", {8, 8}, "RGBA", "UNORM_INT8");
  b.name = "b";
  const auto draw = [](const Data& data, int seed) {
    return bytes_of(data, contents(data, {}, {}, seed));
  };
  EXPECT_NE(draw(a, 1), draw(a, 2));
  EXPECT_NE(draw(a, 1), draw(b, 1));
  b.same_as = "a";
  EXPECT_EQ(draw(a, 1), draw(b, 1));
}

TEST(Fill, UniformIntegersIncludeBothEnds) {
  const Numbers numbers = numbers_of(buffer("long", {500}), fill_of(FillKind::uniform, {-2, 2}));
  EXPECT_EQ(std::set(numbers.begin(), numbers.end()), (std::set<double>{-2, -1, 0, 1, 2}));
  const Numbers wide =
      numbers_of(buffer("long", {500}), fill_of(FillKind::uniform, {INT64_MIN, INT64_MAX}));
  EXPECT_LT(std::ranges::min(wide), -8e18);
  EXPECT_GT(std::ranges::max(wide), 8e18);
}

TEST(Fill, UniformFloatsNeverRoundUpToTheHighEnd) {
  EXPECT_LT(
      std::ranges::max(numbers_of(buffer("half", {50'000}), fill_of(FillKind::uniform, {0, 1}))),
      1);
  EXPECT_EQ(std::ranges::max(numbers_of(buffer("float", {99}),
                                        fill_of(FillKind::uniform, {1 << 24, (1 << 24) + 4}))),
            (1 << 24) + 2);
  EXPECT_EQ(numbers_of(buffer("float", {2}), fill_of(FillKind::uniform, {2, 2})), (Numbers{2, 2}));
}

TEST(Fill, DistributionsHaveTheirMomentsAndNoSerialCorrelation) {
  const auto expect = [](const char* type, const Fill& fill, double mean, double variance) {
    Numbers values = numbers_of(buffer(type, {40'000}), fill);
    for (double& value : values) value = (value - mean) / std::sqrt(variance * 40'000);
    EXPECT_NEAR(std::accumulate(values.begin(), values.end(), 0.0), 0, 4) << type;
    EXPECT_NEAR(std::inner_product(values.begin(), values.end(), values.begin(), 0.0), 1, 0.03)
        << type;
    EXPECT_NEAR(std::inner_product(values.begin() + 1, values.end(), values.begin(), 0.0), 0, 0.02)
        << type;
  };
  for (const char* type : {"half", "float", "double"}) {
    expect(type, fill_of(FillKind::uniform, {-1, 5}), 2, 3);
    expect(type, fill_of(FillKind::normal, {10, 0.5}), 10, 0.25);
  }
  expect("int", fill_of(FillKind::normal, {-100, 20}), -100, 400);
}

TEST(Fill, IotaCountsEachMembersScalarsAndWraps) {
  EXPECT_EQ(numbers_of(buffer("float3", {2}), fill_of(FillKind::iota)),
            (Numbers{0, 1, 2, 3, 4, 5}));
  EXPECT_EQ(numbers_of(buffer(point_type(), {2}), fill_of(FillKind::iota)),
            (Numbers{0, 0, 1, 2, 0, 1, 3, 4, 5, 1}));
  EXPECT_EQ(numbers_of(buffer("uchar", {258}), fill_of(FillKind::iota)).back(), 1);
}

TEST(Fill, ExpressionsSeeIndexLaneCoordinatesAndParameters) {
  EXPECT_EQ(numbers_of(buffer("int", {2, 2, 2}), formula({"x + 10 * y + 100 * z"})),
            (Numbers{0, 1, 10, 11, 100, 101, 110, 111}));
  EXPECT_EQ(numbers_of(buffer("int2", {2}), formula({"10 * i + lane"})), (Numbers{0, 1, 10, 11}));
  EXPECT_EQ(numbers_of(buffer("half2", {2}), formula({"i / 4.0", "x"}), {{{"x", 7}}}),
            (Numbers{0, 7, 0.25, 7}));
  EXPECT_EQ(numbers_of(buffer(point_type(), {1}), formula({"1", "2", "3", "4", "5"})),
            (Numbers{1, 2, 3, 4, 5}));
}

TEST(Fill, ListsGiveAllScalarsOrOneElement) {
  const Data data = buffer("short2", {2});
  EXPECT_EQ(numbers_of(data, fill_of(FillKind::values, {1, 2, 3, 4.0})), (Numbers{1, 2, 3, 4}));
  EXPECT_EQ(numbers_of(data, fill_of(FillKind::values, {1, 2})), (Numbers{1, 2, 1, 2}));
  EXPECT_THAT(refusal(data, fill_of(FillKind::values, {1, 2, 3})), HasSubstr("needs 4 values"));
}

TEST(Fill, EachMemberCanHaveItsOwn) {
  const Fill fill{.kind = FillKind::members,
                  .members = {fill_of(FillKind::constant, {-3}), formula({"i", "0.5", "lane"}),
                              fill_of(FillKind::iota)}};
  EXPECT_EQ(numbers_of(buffer(point_type(), {2}), fill),
            (Numbers{-3, 0, 0.5, 2, 0, -3, 1, 0.5, 2, 1}));
  EXPECT_FALSE(is_quick(fill));
  EXPECT_TRUE(is_quick(fill.members[0]));
}

TEST(Fill, NormalisedImagesTakeRealsAsSharesAndIntegersAsStored) {
  const Data unorm = image("uchar4", {1, 1}, "RGBA", "UNORM_INT8");
  EXPECT_EQ(numbers_of(unorm, formula({"0.2", "1.0", "1", "200"})), (Numbers{51, 255, 1, 200}));
  EXPECT_EQ(
      numbers_of(image("short", {1, 1}, "R", "SNORM_INT16"), fill_of(FillKind::constant, {-1.0})),
      Numbers{-32767});
  EXPECT_EQ(std::ranges::max(numbers_of(image("uchar", {64, 64}, "R", "UNORM_INT8"),
                                        fill_of(FillKind::uniform, {0, 1}))),
            255);
  EXPECT_THAT(refusal(unorm, fill_of(FillKind::constant, {2.0})), HasSubstr("normalised range"));
}

TEST(Fill, RefusesWhatTheTypeCannotHold) {
  const Data bytes = buffer("uchar", {100'000});
  EXPECT_THAT(refusal(bytes, fill_of(FillKind::constant, {256})),
              HasSubstr("256 does not fit in uchar, which holds 0 to 255"));
  EXPECT_THAT(refusal(bytes, fill_of(FillKind::constant, {0.5})), HasSubstr("not a whole number"));
  EXPECT_THAT(refusal(bytes, fill_of(FillKind::constant, {"red"})), HasSubstr("is a word"));
  EXPECT_THAT(refusal(bytes, fill_of(FillKind::uniform, {0, 256})),
              HasSubstr("includes both ends"));
  EXPECT_THAT(refusal(bytes, fill_of(FillKind::uniform, {5, 1})), HasSubstr("backwards"));
  EXPECT_THAT(refusal(bytes, fill_of(FillKind::uniform, {0.2, 0.8})), HasSubstr("no uchar lies"));
  EXPECT_THAT(refusal(bytes, fill_of(FillKind::normal, {5, -1})), HasSubstr("deviation"));
  EXPECT_THAT(refusal(bytes, formula({"i == 99999 ? 300 : 0"})), HasSubstr("at i = 99999: 300"));
  EXPECT_THAT(refusal(bytes, formula({"1 / (i % 9)"})), HasSubstr("zero"));
  EXPECT_THAT(refusal(bytes, formula({"1", "2"})), HasSubstr("1 lane"));
  EXPECT_THAT(refusal(buffer("half", {70'000}), fill_of(FillKind::iota)), HasSubstr("65504"));
  EXPECT_THAT(refusal(buffer("float", {1}), fill_of(FillKind::constant, {1e39})),
              HasSubstr("does not fit"));
}

TEST(EncodeElement, KeepsLongsExactAndPadsWithZeros) {
  const auto encoded = [](const char* type, const std::vector<Value>& values) {
    return raw(encode_element(*builtin_type(type), values, {}));
  };
  EXPECT_EQ(encoded("long", {INT64_MAX - 1}), raw<std::int64_t>({INT64_MAX - 1}));
  EXPECT_EQ(encoded("float3", {2}), raw<float>({2, 2, 2, 0}));
  EXPECT_THROW(encoded("float3", {1, 2}), InputError);
  EXPECT_THROW(encoded("long", {0x1p63}), InputError);
}

TEST(Chunks, AreWholeRowsOrSlicesOfAnImage) {
  EXPECT_EQ(chunk_elements(image("float4", {1000, 900}, "RGBA", "FLOAT")), 262'000U);
  EXPECT_EQ(chunk_elements(image("float4", {1000, 900, 3}, "RGBA", "FLOAT")), 900'000U);
  EXPECT_EQ(chunk_elements(buffer("float", {1U << 30})), 1U << 20);
  EXPECT_EQ(chunk_elements(buffer("float", {5})), 5U);
}

TEST(Poison, FloatsAreSignallingNaNsAndTheTwoDiffer) {
  for (const ElementType& type : every_kind_of_type()) {
    const Data data = buffer(type, {3});
    EXPECT_EQ(first_difference(data, poison(data, Poison::first), poison(data, Poison::second)),
              0U);
  }
  for (const Poison which : {Poison::first, Poison::second}) {
    const auto bytes = [&](const char* type) {
      return bytes_of(buffer(type, {1}), poison(buffer(type, {1}), which));
    };
    EXPECT_TRUE(issignaling(load<float>(bytes("float").data())));
    EXPECT_TRUE(issignaling(load<double>(bytes("double").data())));
    EXPECT_TRUE(std::isnan(static_cast<double>(load<Half>(bytes("half").data()))));
    EXPECT_EQ(load<Half>(bytes("half").data()).bits & 0x200, 0);
  }
}

TEST(FirstDifference, IgnoresPaddingAndLooksBeyondTheFirstChunk) {
  const Data data = buffer("float3", {300'000});
  const Reader zeros = repeating(Bytes(16));
  Bytes changed(data.bytes());
  changed[12] = std::byte{1};
  EXPECT_EQ(first_difference(data, zeros, stored(changed, 16)), std::nullopt);
  changed[299'999 * 16 + 11] = std::byte{0x80};
  EXPECT_EQ(first_difference(data, zeros, stored(changed, 16)), 299'999U);
}

}  // namespace
}  // namespace clstudy::data
