#include <gmock/gmock.h>

#include <cstdlib>

#include "base/expression/expression.hpp"
#include "results/store/results_folder.hpp"
#include "run/calibration/ladder.hpp"
#include "run/calibration/probes.hpp"
#include "support/paths.hpp"
#include "support/workspace.hpp"

namespace clstudy::calibration {
namespace {

constexpr double mib = 1 << 20;

TEST(Ladder, FindsTheLastLevelPastAFasterOneAndADip) {
  const std::vector<Rung> ladder = {{1 * mib, 300}, {2 * mib, 250},  {4 * mib, 110},
                                    {8 * mib, 30},  {16 * mib, 100}, {32 * mib, 80},
                                    {48 * mib, 35}, {64 * mib, 26}};
  const Rung cache = find_cache(ladder, 25);
  EXPECT_EQ(cache.bytes, 32 * mib);
  EXPECT_EQ(cache.rate, 110);
  EXPECT_EQ(find_cache(ladder, 280).bytes, 0);
}

std::int64_t size_from(const Formula& formula, const Case& plan, const Variant& probe) {
  return expression::evaluate_size(formula.text, plan.params.with(probe.params), {}, "size", 1);
}

// The kernels have no bounds checks, and most devices are not at hand.
void expect_in_bounds(const Case& plan, const Variant& probe, const DeviceInfo& device) {
  SCOPED_TRACE(probe.name);
  const Launch& launch = *launch_steps(probe).at(0)->launch;
  const std::int64_t global = size_from(launch.global.at(0), plan, probe);
  const std::int64_t local = size_from(launch.local.at(0), plan, probe);
  const auto bytes = static_cast<std::int64_t>(plan.find_data("source")->bytes());
  EXPECT_LE(bytes, device.max_allocation);
  EXPECT_LE(local, device.max_group_size);
  EXPECT_EQ(global % local, 0);
  const std::map<std::string, std::int64_t> bytes_of_an_item = {
      {"read_tiles_uint4", 256}, {"read_streams_uint4", 256}, {"read_streams_uint16", 1024},
      {"read_blocks", 65536},    {"copy_uint4", 16},          {"copy_uint16", 64},
      {"copy_tiles_uint4", 64}};
  const std::int64_t each = bytes_of_an_item.at(launch.kernel);
  const bool wraps = launch.args.size() == 3;
  const std::int64_t items =
      wraps ? local * size_from(launch.args[2].values.at(0), plan, probe) : global;
  EXPECT_LE(items * each, bytes);
  EXPECT_EQ(probe.work.bytes, global * each * (launch.kernel.starts_with("copy") ? 2 : 1));
}

TEST(Probes, StayInBoundsAndDeclareWhatTheyMoveOnOddDevices) {
  for (const DeviceType type : {DeviceType::gpu, DeviceType::cpu}) {
    for (const auto& [units, group, memory] :
         {std::array<std::uint64_t, 3>{132, 1024, 85'000'000'000}, {3, 192, 100'000'000}}) {
      const DeviceInfo device{.type = type,
                              .compute_units = units,
                              .global_memory = memory,
                              .max_allocation = memory / 4,
                              .max_group_size = group};
      const Case plan = memory_probes(device);
      for (const Variant& probe : plan.variants) expect_in_bounds(plan, probe, device);
    }
  }
}

TEST(Probes, ComputeWhatTheyClaim) {
  const std::string folder = test::source_path("kernels/calibration");
  const test::Workspace workspace;
  const ProgramOutput output = workspace.clstudy(
      {"check", folder + "/memory.yaml", folder + "/arithmetic.yaml", "--device", "pocl"});
  EXPECT_EQ(output.exit_status, 0) << output.out << output.err;
}

class Stored : public testing::Test {
 protected:
  void SetUp() override { ::setenv("XDG_CACHE_HOME", workspace.path("cache").c_str(), 1); }
  void TearDown() override { ::unsetenv("XDG_CACHE_HOME"); }

  // Runs one kernel on PoCL.
  CaseResult run(const std::string& window, Environment environment = {}) {
    workspace.write("k.cl", R"(__kernel void k(__global uint* y, uint rounds) {
      uint x = get_global_id(0);
      for (uint i = 0; i < rounds; ++i) x = x * x + i;
      y[get_global_id(0)] = x;
    })");
    workspace.write("e.yaml", R"(
data: {y: {type: uint, count: 64, role: output}}
variants: {k: {source: k.cl, args: [y, 5000], global: 64, local: 1}}
measure: {processes: 2}
work: {)" + work + "}");
    environment["XDG_CACHE_HOME"] = workspace.path("cache");
    const ProgramOutput output = workspace.clstudy(
        {"run", "e.yaml", "--device=pocl", "--window", window, "--out=out", "--overwrite"},
        environment);
    EXPECT_EQ(output.exit_status, 0) << output.out << output.err;
    return store::load_results(workspace.path("out")).cases.at(0);
  }

  test::Workspace workspace;
  std::string work = "flops: 64 * 5000 * 2";
};

TEST_F(Stored, BelongsToOneDriverAndSurvivesABusyRepeat) {
  const DeviceInfo device{.name = "device", .driver = "1"};
  Calibration calibration{{"now", 1, 1, 1, 1, 1, 1, 1}};
  ASSERT_TRUE(keep(device, calibration));
  EXPECT_FALSE(load({.name = "device", .driver = "2"}));
  calibration.busy = true;
  calibration.ceilings.copy_bytes = 0.5;
  EXPECT_FALSE(keep(device, calibration));
  EXPECT_EQ(load(device).value().ceilings.copy_bytes, 1);
  for (const char* damaged : {"", "{\"ceil", "{}", "[]", R"({"ceilings": {"copy_bytes": "x"}})"}) {
    write_file_atomically(stored_path(device), damaged);
    EXPECT_FALSE(load(device)) << damaged;
  }
}

TEST_F(Stored, CalibratingGivesLaterRunsTheirCeilings) {
  const ProgramOutput output =
      workspace.clstudy({"calibrate", "--device", "pocl", "--json"},
                        {{"XDG_CACHE_HOME", workspace.path("cache")}, {"POCL_MEMORY_LIMIT", "1"}});
  ASSERT_EQ(output.exit_status, 0) << output.out << output.err;
  EXPECT_THAT(output.out, testing::HasSubstr("\"fp32_flops\": "));
  const CaseResult result = run("20ms");
  ASSERT_TRUE(result.ceilings);
  EXPECT_EQ(result.ceilings->fields(), load(result.device).value().ceilings.fields());
  EXPECT_GT(result.ceilings->timer_step_seconds, 0);
  EXPECT_TRUE(result.variants.at(0).attainment);
}

TEST_F(Stored, ARunMeasuresTheCeilingsThatItNeedsAndKeepsThem) {
  const CaseResult first = run("20ms");
  ASSERT_TRUE(first.ceilings);
  EXPECT_TRUE(first.ceilings->brief);
  EXPECT_GT(first.ceilings->launch_seconds, 0);
  EXPECT_GT(first.ceilings->integer_ops, 0);
  EXPECT_EQ(first.ceilings->copy_bytes, 0);
  EXPECT_TRUE(first.variants.at(0).attainment);
  Calibration kept = load(first.device).value();
  EXPECT_EQ(kept.ceilings.fields(), first.ceilings->fields());

  // One from a busy host would be measured again on a quiet one.
  kept.busy = false;
  ASSERT_TRUE(keep(first.device, kept));
  EXPECT_EQ(run("20ms").ceilings.value().fields(), kept.ceilings.fields());
  work = "bytes: 256";
  const Ceilings completed = run("20ms").ceilings.value();
  EXPECT_GT(completed.copy_bytes, 0);
  EXPECT_EQ(completed.integer_ops, kept.ceilings.integer_ops);
}

TEST_F(Stored, ARunRecordsTheSensorsOfItsBoard) {
  const std::string mock = test::build_path("libmock_nvml.so");
  const auto excuse = [](const char* code) {
    return testing::Contains(testing::Field(&NotChecked::code, code));
  };
  const CaseResult unmatched = run("20ms", {{"CLSTUDY_NVML", mock}});
  EXPECT_FALSE(unmatched.variants.at(0).sensors);
  EXPECT_THAT(unmatched.not_checked, excuse("sensors"));

  const Environment board = {{"CLSTUDY_NVML", mock}, {"MOCK_NVML_NAME", unmatched.device.name}};
  const CaseResult brief = run("20ms", board);
  EXPECT_EQ(brief.variants.at(0).sensors.value().clock_mhz, 1755);
  EXPECT_THAT(brief.variants.at(0).sensors->throttling, testing::ElementsAre("power cap"));
  EXPECT_FALSE(brief.variants.at(0).sensors->joules_per_run);
  EXPECT_THAT(brief.not_checked, excuse("energy"));

  const CaseResult whole = run("3s", board);
  EXPECT_GT(whole.variants.at(0).sensors.value().joules_per_run.value_or(0), 0);
  EXPECT_GT(whole.variants.at(0).sensors->energy_seconds.value_or(0), 0);
  EXPECT_THAT(whole.not_checked, testing::Not(excuse("energy")));
}

}  // namespace
}  // namespace clstudy::calibration
