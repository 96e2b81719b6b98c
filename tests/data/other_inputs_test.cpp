#include "data/other_inputs.hpp"

#include <algorithm>
#include <cmath>

#include "fixtures.hpp"

namespace clstudy::data {
namespace {

Numbers drawn_for(const Data& data, const Draw& draw) {
  const Reader planned = contents(data, *data.init, {}, 1);
  return numbers_from(data, other_contents(data, planned, {}, 1, draw));
}

TEST(OtherInputs, SortingKeepsTheValuesOfEveryType) {
  for (const char* type : {"char", "ushort", "int", "long", "half", "float2", "double"}) {
    Data data = buffer(type, {999});
    const std::int64_t low = is_signed(data.type.members[0].scalar) ? -99 : 0;
    data.init = fill_of(FillKind::uniform, {low, std::int64_t{99}});
    Numbers sorted = drawn_for(data, {});
    std::ranges::sort(sorted);
    EXPECT_EQ(drawn_for(data, {.inputs = Inputs::sorted}), sorted) << type;
    std::ranges::reverse(sorted);
    EXPECT_EQ(drawn_for(data, {.inputs = Inputs::sorted, .descending = true}), sorted) << type;
  }
}

TEST(OtherInputs, AreTheSameHoweverTheRangesAreCut) {
  for (const ElementType& type :
       {vector_type(Scalar::f32, 2), vector_type(Scalar::f32, 3), point_type()}) {
    Data data = buffer(type, {200'003});
    data.init = Fill{};
    const Reader reader =
        other_contents(data, contents(data, Fill{}, {}, 1), {}, 1, {.inputs = Inputs::zeros});
    Bytes whole(data.bytes());
    reader(0, whole);
    Bytes singly(data.bytes());
    for (std::size_t i = 0; i < data.count; ++i) reader(i, {&singly[i * type.size], type.size});
    EXPECT_TRUE(singly == whole) << type.name;
  }
}

TEST(OtherInputs, OnlyDefaultFloatsThatSteerNothingLeaveTheirRange) {
  Data data = buffer(point_type(), {500});
  data.init = Fill{};
  const Numbers planned = drawn_for(data, {});
  const Numbers wide = drawn_for(data, {.inputs = Inputs::magnitudes, .negative = true});
  EXPECT_LT(std::ranges::min(wide), -500);
  for (std::size_t i = 0; i < wide.size(); i += data.type.lanes()) EXPECT_EQ(wide[i], planned[i]);
  EXPECT_GT(std::ranges::min(drawn_for(data, {.inputs = Inputs::whole_numbers})), 0);
  for (const Inputs inputs : {Inputs::signs, Inputs::zeros, Inputs::sorted, Inputs::another_seed}) {
    EXPECT_NE(drawn_for(data, {.inputs = inputs}), planned);
    EXPECT_EQ(drawn_for(data, {.inputs = inputs, .steers = true}), planned);
  }
  data.init = Fill{.kind = FillKind::iota};
  EXPECT_FALSE(is_varied(data, Inputs::sorted, false));
}

}  // namespace
}  // namespace clstudy::data
