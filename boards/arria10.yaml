# Each figure has a source, or is marked as assumed. docs/fpga-estimate.md explains the keys.
name: Arria 10 (385A)

clock_mhz:
  value: [144, 300]
  assumed: >-
    Only a compile gives the clock; the compiler aims for 240. 300 is the fastest design among
    FPGAMemBench's Arria 10 streams (H. R. Zohouri, github.com/zohourih/FPGAMemBench). 144 is the
    5th percentile of the Spector suite's 8,316 designs for the older Stratix V.
peak_gb_per_s:
  value: 34.128
  source: The 385A's two banks of DDR4-2133, each 8 bytes wide.
worst_share_of_peak:
  value: 0.37
  source: Calibrated, so that the slow end covers each of 240 stream measurements by FPGAMemBench.
burst_bytes:
  value: 64
  source: A DDR4 burst of 8 transfers, each 8 bytes wide.
launch_microseconds:
  value: 100
  assumed: A generous cost of one launch over PCIe. It enters only the slow end.

latency_cycles:
  integer_logic:
    value: [0, 0.56]
    source: >-
      Centred on 0.28 for an `or` in the aoc 17.1 reports of github.com/OxfordSKA/FPGA_Gridding.
  integer_multiply: {value: 3, source: Intel's Arria 10 figure for aoc.}
  integer_divide: {value: 26, source: Intel's Arria 10 figure for aoc.}
  float_add: {value: 4, source: The hardened adder in the FPGA_Gridding reports.}
  float_accumulate: {value: 1, source: Intel's Best Practices Guide; a DSP block sums at II 1.}
  float_multiply: {value: 4, source: The hardened multiplier in the FPGA_Gridding reports.}
  float_compare: {value: [0, 1], assumed: Little more than comparing integers.}
  float_divide: {value: [10, 30], assumed: Several multiplications and a table.}
  double_add: {value: 11, source: Calibrated to the II of a double sum in the Best Practices Guide.}
  double_multiply: {value: [6, 14], assumed: Near the double adder.}
  double_divide: {value: [20, 60], assumed: Twice the float divider.}
  conversion: {value: [2, 8], assumed: A shift and a rounding.}
  math_function: {value: [8, 60], assumed: From a square root to a power.}
  on_chip_load: {value: 1, source: A local load inside a dependence in the FPGA_Gridding reports.}
  on_chip_store:
    value: [0, 1]
    source: 1 in the FPGA_Gridding reports, where it also overlaps the addition before it.
  global_load:
    value: [129, 210]
    source: Burst-coalesced loads in aoc's Arria 10 reports; 129 and 192 in FPGA_Gridding's.
  global_store: {value: [25, 88], source: Burst-coalesced stores in the FPGA_Gridding reports.}
