#include "base/json.hpp"

#include <gmock/gmock.h>

namespace clstudy {
namespace {

CLSTUDY_ENUM(Outcome, fine, timed_out)

struct Record {
  Outcome outcome = Outcome::fine;
  std::uint8_t small = 7;
  std::optional<double> error;
  std::vector<Value> values;
  Place place;
  CLSTUDY_SPARSE_FIELDS(outcome, small, error, values, place)
};

Record parse_record(const std::string& text) { return decode<Record>(Json::parse(text)); }

TEST(Json, LeavesOutPlacesAndEmptyMembers) {
  const Record record{.outcome = Outcome::timed_out, .place = {"a.yaml", 3, 4}};
  EXPECT_EQ(dump_json(encode(record)), R"({"outcome":"timed-out","small":7})");
  EXPECT_EQ(decode<Record>(encode(record, Places::keep)).place.text(), "a.yaml:3:4");
}

TEST(Json, ValuesKeepTheirKindAndEveryDigit) {
  const Record record{.error = -HUGE_VAL, .values = {INT64_MAX, 2.0, 0.1 + 0.2, HUGE_VAL, "inf"}};
  const Record back = parse_record(dump_json(encode(record)));
  EXPECT_EQ(back.values, record.values);
  EXPECT_EQ(back.error, record.error);
}

TEST(Json, IgnoresUnknownKeysAndNamesABadOne) {
  EXPECT_EQ(parse_record(R"({"later": 1})").small, 7);
  for (const char* text : {R"({"small": 256})", R"({"small": -1})", R"({"small": "1"})"}) {
    EXPECT_THAT([&] { parse_record(text); },
                testing::ThrowsMessage<JsonShapeError>(testing::HasSubstr("'small'")));
  }
  EXPECT_THROW(parse_record(R"({"outcome": "timed_out"})"), JsonShapeError);
}

TEST(Json, ReplacesBytesThatAreNotUtf8) {
  EXPECT_EQ(dump_json(Json("a\xff")), "\"a\xef\xbf\xbd\"");
}

}  // namespace
}  // namespace clstudy
