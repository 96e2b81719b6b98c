#include "model/element_type.hpp"

#include <gtest/gtest.h>

namespace clstudy {
namespace {

TEST(ElementType, EveryBuiltInTypeHasItsOpenClLayout) {
  const std::vector<std::pair<std::string, std::size_t>> scalars = {
      {"char", 1}, {"uchar", 1}, {"short", 2}, {"ushort", 2}, {"int", 4},   {"uint", 4},
      {"long", 8}, {"ulong", 8}, {"half", 2},  {"float", 4},  {"double", 8}};
  for (const auto& [name, size] : scalars) {
    for (const std::size_t lanes : {1, 2, 3, 4, 8, 16}) {
      const ElementType type =
          builtin_type(lanes == 1 ? name : name + std::to_string(lanes)).value();
      EXPECT_EQ(type.size, size * (lanes == 3 ? 4 : lanes)) << type.name;
      EXPECT_EQ(type.alignment, type.size);
      EXPECT_EQ(type.lanes(), lanes);
      EXPECT_EQ(opencl_name(type.members.at(0).scalar), name);
      EXPECT_FALSE(type.is_struct());
    }
  }
}

TEST(ElementType, KnowsCSpellingsAndNoOthers) {
  EXPECT_EQ(builtin_type("unsigned").value().name, "uint");
  EXPECT_EQ(builtin_type("unsigned char").value().name, "uchar");
  EXPECT_EQ(builtin_type("signed char").value().name, "char");
  for (const char* name : {"", "float1", "float5", "integer", "unsigned float", "Float"}) {
    EXPECT_FALSE(builtin_type(name)) << name;
  }
}

TEST(ElementType, TellsFloatsAndSignedScalars) {
  EXPECT_TRUE(is_float(Scalar::f16));
  EXPECT_FALSE(is_float(Scalar::u64));
  EXPECT_TRUE(is_signed(Scalar::i8));
  EXPECT_FALSE(is_signed(Scalar::u16));
}

}  // namespace
}  // namespace clstudy
