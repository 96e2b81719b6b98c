// Where the results come from: the machines, the method and the command.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "base/units.hpp"
#include "report/groups.hpp"
#include "report/numbers.hpp"
#include "report/problems.hpp"
#include "report/sections.hpp"
#include "report/wording.hpp"

namespace clstudy::report {
namespace {

// Joins the parts that are not empty.
std::string commas(std::vector<std::string> parts) {
  std::erase(parts, "");
  return join(parts, ", ");
}

std::string bytes_text(double bytes, const std::string& of) {
  return is_usable(bytes) ? format_bytes(bytes) + " " + of : "";
}

std::string giga_text(double rate, const std::string& of) {
  return is_usable(rate) ? format_significant(rate / 1e9) + " " + of : "";
}

std::string ceilings_text(const Ceilings& ceilings) {
  return commas({giga_text(ceilings.copy_bytes, "GB/s copying"),
                 giga_text(ceilings.read_bytes, "GB/s reading"),
                 giga_text(ceilings.fp32_flops, "GFLOP/s in fp32"),
                 giga_text(ceilings.integer_ops, "G integer operations/s"),
                 bytes_text(ceilings.cache_size, "of cache"),
                 is_usable(ceilings.launch_seconds)
                     ? format_seconds(ceilings.launch_seconds) + " a launch"
                     : ""});
}

// What the cases of one machine add to its description.
struct Usage {
  const Ceilings* ceilings = nullptr;
  std::optional<double> most_load;
  std::set<std::string> versions;
  std::set<std::string> starts;

  void see(const CaseResult& result) {
    if (result.ceilings) ceilings = &*result.ceilings;
    if (result.other_load >= 0.0) most_load = std::max(most_load, result.other_load);
    if (!result.run.clstudy.empty()) versions.insert(result.run.clstudy);
    if (!result.run.started.empty()) starts.insert(result.run.started);
  }
};

std::vector<Text> machine_facts(const CaseResult& result, const Usage& usage) {
  const DeviceInfo& device = result.device;
  const HostInfo& host = result.run.host;
  std::vector<Text> facts;
  const auto add = [&](const char* name, const std::string& fact) {
    if (!fact.empty()) facts.emplace_back(name + (": " + fact));
  };
  add("Device",
      commas({device.name, device.emulated ? "emulated" : name_of(device.type),
              device.compute_units > 0 ? count_of(device.compute_units, "compute unit") : "",
              device.clock_mhz > 0 ? format_count(device.clock_mhz) + " MHz" : "",
              bytes_text(static_cast<double>(device.global_memory), "global"),
              bytes_text(static_cast<double>(device.local_memory), "local")}));
  add("Runtime", commas({device.platform, std::string(trim(device.version)),
                         device.driver.empty() ? "" : "driver " + device.driver}));
  add("Host", commas({host.cpu, host.cores > 0 ? count_of(host.cores, "core") : "",
                      bytes_text(static_cast<double>(host.memory), "of memory"), host.system}));
  if (usage.ceilings != nullptr) add("Measured ceilings", ceilings_text(*usage.ceilings));
  if (usage.most_load) add("Other load", fmt::format("at most {:.2f} cores", *usage.most_load));
  std::string run = list_text({usage.versions.begin(), usage.versions.end()});
  if (!run.empty()) run = "clstudy " + run;
  if (!usage.starts.empty()) run = commas({run, "started " + *usage.starts.begin()});
  if (usage.starts.size() > 1) run += " and last " + *usage.starts.rbegin();
  add("Run", run);
  return facts;
}

// The settings that occur among the timed cases, each as the paragraph words it.
struct Settings {
  std::vector<std::string> processes;
  std::vector<std::string> windows;
  std::vector<std::string> margins;
  std::vector<std::string> clocks;
  std::vector<std::string> seeds;
  std::vector<std::string> cold;       // experiments
  std::vector<std::string> transfers;  // experiments
  std::vector<std::string> versions;
  bool timed = false;
  bool boards = false;
  bool families = false;

  void see(const CaseView& view) {
    // A paragraph cannot list more, and the lists must not grow with the cases.
    constexpr std::size_t most = 50;
    const auto add = [&](std::vector<std::string>& list, const std::string& value) {
      if (list.size() < most) add_distinct(list, value);
    };
    const CaseResult& result = view.result();
    const Measure& measure = result.plan.measure;
    add(versions, result.run.clstudy);
    if (result.plan.variants.empty()) return;
    add(seeds, std::to_string(result.plan.seed));
    if (!result.timed) return;
    timed = true;
    add(processes, std::to_string(measure.processes));
    add(windows, exact_seconds(measure.window));
    add(margins, exact_percent(measure.margin));
    add(clocks, result.clock == Clock::wall ? "the host's clock"
                                            : "OpenCL events at the ends of each slice");
    if (measure.cache == Cache::cold) add(cold, result.experiment);
    if (measure.transfers) add(transfers, result.experiment);
    boards = boards || !result.device.compiler;
    families = families || !result.families.empty();
  }
};

std::string either(const std::vector<std::string>& values) {
  if (values.size() > 4) return values[0] + " or another, by experiment,";
  return join(values, " or ");
}

std::string timing_sentences(const Settings& settings, bool several_studies) {
  const auto in = [&](const std::vector<std::string>& studies) {
    return several_studies ? " in " + list_text(studies) : "";
  };
  std::string text = fmt::format(
      "Each case was timed in {} fresh processes, within which all variants shared one context and "
      "the same buffers. After a warm-up, the variants ran in short slices, interleaved in a "
      "seeded, "
      "balanced random order, for a fixed window of {} per variant. Times were taken from {}.",
      either(settings.processes), either(settings.windows), either(settings.clocks));
  if (settings.boards) {
    text += " On a device that must be reprogrammed, each binary ran in randomised blocks instead.";
  }
  if (!settings.cold.empty())
    text += " The cache was flushed before each run" + in(settings.cold) + ".";
  if (!settings.transfers.empty()) {
    text +=
        " Times include uploading inputs and downloading outputs" + in(settings.transfers) + ".";
  }
  text += fmt::format(
      " A ratio is a variant's time over the baseline's: the mean, over the processes, of each "
      "one's median log-ratio of paired slices. Its 95% interval is Student's t on those medians, "
      "with a Bonferroni correction for the comparisons of the case. A variant is called faster or "
      "slower when the whole interval lies beyond a margin of {}, and equivalent when it lies "
      "within.",
      either(settings.margins));
  if (settings.families) text += " The best member of each family was measured again, afresh.";
  return text +
         " The intervals hold for this run's conditions, and not for another machine or day.";
}

}  // namespace

Document environment_section(const Outline& outline) {
  std::vector<Usage> usage(outline.machines.size());
  for (const Study& study : outline.studies) {
    for (const Sweep& sweep : study.sweeps) {
      for (const CaseView& view : sweep.cases) usage[sweep.machine].see(view.result());
    }
  }
  List machines;
  for (std::size_t i = 0; i < usage.size(); ++i) {
    const Machine& machine = outline.machines[i];
    machines.items.push_back({strong(machine.label), machine_facts(*machine.first, usage[i])});
  }
  Document section;
  section.add(Heading{2, "Environment"});
  section.add(machines);
  return section;
}

Document method_section(const Outline& outline) {
  Settings settings;
  for (const Study& study : outline.studies) {
    for (const Sweep& sweep : study.sweeps) {
      for (const CaseView& view : sweep.cases) settings.see(view);
    }
  }
  Document section;
  section.add(Heading{2, "Method"});
  if (settings.seeds.empty()) {
    section.add(Paragraph{"These results do not record the settings with which they were made."});
    return section;
  }
  const std::string checking = fmt::format(
      "The kernels were {} with {} (seed {}). Each variant first ran on the same fresh inputs, "
      "with "
      "poisoned outputs and guard zones around its buffers, and its outputs were compared with the "
      "reference element by element.",
      settings.timed ? "compared" : "checked", spaced("clstudy", either(settings.versions)),
      either(settings.seeds));
  section.add(Paragraph{checking + " " +
                        (settings.timed ? timing_sentences(settings, outline.studies.size() > 1)
                                        : "Nothing was timed.")});
  section.add(
      Paragraph{"In the tables, " + strong("error") +
                " is the norm of the difference from the reference over the reference's norm." +
                (settings.timed ? " Rates come from the work that the experiment declares." : "")});
  return section;
}

Document repeat_section(const Results& results) {
  Groups<std::string> commands;
  for (const CaseResult& result : results.cases) {
    if (!result.run.command.empty()) commands[result.run.command] = result.run.command;
  }
  Document section;
  if (commands.values().empty()) return section;
  section.add(Heading{2, "To repeat this run"});
  section.add(Listing{"sh", join(commands.values(), "\n")});
  return section;
}

}  // namespace clstudy::report
