#include "base/json.hpp"

namespace clstudy {

JsonShapeError::JsonShapeError(std::string path, std::string problem)
    : std::runtime_error((path.empty() ? "the value" : "'" + path + "'") + " " + problem),
      path_(std::move(path)),
      problem_(std::move(problem)) {}

JsonShapeError JsonShapeError::inside(const std::string& key) const {
  return {path_.empty() ? key : key + "." + path_, problem_};
}

std::string dump_json(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

namespace json_detail {

void require(bool holds, const char* shape) {
  if (!holds) throw JsonShapeError("", std::string("is not ") + shape);
}

void put(Json& object, const std::string& key, Json value, bool sparse) {
  const bool empty = value.is_string() ? value.get_ref<std::string&>().empty() : value.empty();
  if (!sparse || !empty) object[key] = std::move(value);
}

// JSON has no spelling for these, and an error of infinity is a real result.
Json write(double number) {
  if (std::isnan(number)) return "nan";
  if (std::isinf(number)) return number > 0 ? "inf" : "-inf";
  return number;
}

void read(const Json& json, double& number) {
  if (json.is_number()) {
    number = json.get<double>();
    return;
  }
  require(json == "nan" || json == "inf" || json == "-inf", "a number");
  number = std::stod(json.get<std::string>());
}

// A value can be a word, so a real that JSON cannot spell is wrapped in a list.
Json write(const Value& value) {
  if (const auto* real = std::get_if<double>(&value); real != nullptr && !std::isfinite(*real)) {
    return Json::array({write(*real)});
  }
  return std::visit([](const auto& held) { return Json(held); }, value);
}

void read(const Json& json, Value& value) {
  if (json.is_number_integer()) {
    value = decode<std::int64_t>(json);
  } else if (json.is_string()) {
    value = json.get<std::string>();
  } else {
    value = decode<double>(json.is_array() && json.size() == 1 ? json[0] : json);
  }
}

Json write(const Params& params) {
  Json object = Json::object();
  for (const auto& [name, value] : params.entries) object[name] = write(value);
  return object;
}

void read(const Json& json, Params& params) {
  require(json.is_object(), "an object");
  params.entries.clear();
  for (const auto& [name, value] : json.items()) {
    params.entries.emplace_back(name, decode<Value>(value));
  }
}

Json write(const Place& place) { return Json::array({place.file, place.line, place.column}); }

void read(const Json& json, Place& place) {
  require(json.is_array() && json.size() == 3, "a place");
  place = {decode<std::string>(json[0]), decode<int>(json[1]), decode<int>(json[2])};
}

void read(const Json& json, bool& flag) {
  require(json.is_boolean(), "true or false");
  flag = json.get<bool>();
}

void read(const Json& json, std::string& text) {
  require(json.is_string(), "a string");
  text = json.get<std::string>();
}

}  // namespace json_detail
}  // namespace clstudy
