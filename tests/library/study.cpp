#include "library/study.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "base/text.hpp"
#include "data/npy.hpp"
#include "support/paths.hpp"

namespace clstudy::test {
namespace {

std::vector<std::string> check_command(const std::string& experiment,
                                       const std::vector<std::string>& settings,
                                       const std::vector<std::string>& flags) {
  std::vector<std::string> words = {
      "check", source_path("experiments/" + experiment + ".yaml"), "--out", "out", "--save-data",
      "data"};
  for (const std::string& setting : settings) words.insert(words.end(), {"--set", setting});
  if (std::find(flags.begin(), flags.end(), "--device") == flags.end()) {
    const std::string device = environment_variable("CLSTUDY_TEST_DEVICE");
    words.insert(words.end(), {"--device", device.empty() ? "pocl" : device});
  }
  words.insert(words.end(), flags.begin(), flags.end());
  return words;
}

std::vector<std::string> sound_variants(const nlohmann::json& result) {
  std::vector<std::string> flawed;
  for (const auto& planned : result.at("plan").at("variants")) {
    if (!planned.value("flawed", "").empty()) flawed.push_back(planned.at("name"));
  }
  std::vector<std::string> sound;
  for (const auto& variant : result.at("variants")) {
    const std::string name = variant.at("name");
    if (variant.at("status") == "verified" && std::count(flawed.begin(), flawed.end(), name) == 0) {
      sound.push_back(name);
    }
  }
  return sound;
}

}  // namespace

template <>
std::vector<double> read_npy(const std::string& path) {
  return data::load_npy(path).numbers();
}

template <>
std::vector<std::uint64_t> read_npy(const std::string& path) {
  const data::NpyArray array = data::load_npy(path);
  if (array.type.members.front().scalar != Scalar::u64) {
    const std::vector<double> numbers = array.numbers();
    return {numbers.begin(), numbers.end()};
  }
  // A double cannot hold all 64 bits.
  std::vector<std::uint64_t> words(array.bytes.size() / sizeof(std::uint64_t));
  std::memcpy(words.data(), array.bytes.data(), array.bytes.size());
  return words;
}

CheckedStudy::CheckedStudy(const std::string& experiment, const std::vector<std::string>& settings,
                           const std::vector<std::string>& flags) {
  const std::vector<std::string> words = check_command(experiment, settings, flags);
  // FPGA estimates would take half the time. The emulator's test of every study makes them once.
  const ProgramOutput run = workspace_.clstudy(words, {{"CLSTUDY_ESTIMATOR", "absent"}});
  const std::string command = "clstudy " + shell_command(words);
  if (run.exit_status != 0) {
    throw std::runtime_error(command + " " + run.text() + "\n" + run.out + run.err);
  }
  const auto cases = nlohmann::json::parse(workspace_.read("out/results.json")).at("cases");
  if (cases.size() != 1) {
    throw std::runtime_error(command + " made " + count_of(cases.size(), "case") + ", not one");
  }
  variants_ = sound_variants(cases.front());
  if (variants_.empty()) throw std::runtime_error(command + " verified nothing\n" + run.out);
  folder_ = std::filesystem::directory_iterator(workspace_.path("data/" + experiment))->path();
}

std::string CheckedStudy::output_path(const std::string& variant, const std::string& data) const {
  return folder_ + "/outputs/" + file_name_for(variant) + "/" + data + ".npy";
}

bool CheckedStudy::has_output(const std::string& variant, const std::string& data) const {
  return std::filesystem::exists(output_path(variant, data));
}

void CheckedStudy::expect_outputs(const std::string& data, const std::vector<double>& right,
                                  double atol, double rtol) const {
  int compared = 0;
  for (const std::string& variant : variants_) {
    if (!has_output(variant, data)) continue;
    SCOPED_TRACE(data + " of " + variant);
    expect_near(output(variant, data), right, atol, rtol);
    ++compared;
  }
  EXPECT_GT(compared, 0) << "no variant has the output " << data;
}

void expect_near(const std::vector<double>& actual, const std::vector<double>& right, double atol,
                 double rtol) {
  ASSERT_EQ(actual.size(), right.size());
  for (std::size_t i = 0; i < right.size(); ++i) {
    const double allowed = atol + rtol * std::abs(right[i]);
    if (std::abs(actual[i] - right[i]) <= allowed || std::isnan(right[i])) continue;
    FAIL() << "value " << i << " is " << testing::PrintToString(actual[i]) << ", not "
           << testing::PrintToString(right[i]) << " ± " << allowed;
  }
}

}  // namespace clstudy::test
