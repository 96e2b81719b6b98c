// Vendor attributes and pragmas, spelled so that every kernel builds cleanly everywhere.
//
// They are in force under Intel's FPGA compiler, and on its emulator, which defines
// cl_intel_channels but not INTELFPGA_CL. Elsewhere they expand to nothing.

#ifndef KERNELS_FPGA_H
#define KERNELS_FPGA_H

#if defined(INTELFPGA_CL) || defined(cl_intel_channels)
#define FPGA_TARGET 1
#define FPGA_ATTRIBUTE(attribute) __attribute__((attribute))
#define FPGA_PRAGMA(words) _Pragma(#words)
#else
#define FPGA_TARGET 0
#define FPGA_ATTRIBUTE(attribute)
#define FPGA_PRAGMA(words)
#endif

// Before a kernel. `lanes` is 2, 4, 8 or 16, and divides reqd_work_group_size's first dimension.
#define FPGA_SIMD_WORK_ITEMS(lanes) FPGA_ATTRIBUTE(num_simd_work_items(lanes))
#define FPGA_COMPUTE_UNITS(copies) FPGA_ATTRIBUTE(num_compute_units(copies))
#define FPGA_SINGLE_WORK_ITEM FPGA_ATTRIBUTE(max_global_work_dim(0))

// On a variable.
#define FPGA_REGISTER FPGA_ATTRIBUTE(register)
#define FPGA_CHANNEL_DEPTH(items) FPGA_ATTRIBUTE(depth(items))

// Before a loop.
#define FPGA_II(cycles) FPGA_PRAGMA(ii cycles)
#define FPGA_LOOP_COALESCE FPGA_PRAGMA(loop_coalesce)

// The emulator cannot act on ivdep, and warns about each one.
#ifdef INTELFPGA_CL
#define FPGA_IVDEP FPGA_PRAGMA(ivdep)
#define FPGA_IVDEP_ARRAY(name) FPGA_PRAGMA(ivdep array(name))
#define FPGA_IVDEP_SAFELEN(iterations) FPGA_PRAGMA(ivdep safelen(iterations))
#else
#define FPGA_IVDEP
#define FPGA_IVDEP_ARRAY(name)
#define FPGA_IVDEP_SAFELEN(iterations)
#endif

// `*pointer = value`, past the cache where the compiler can: a CPU then does not read a line only
// to overwrite it. The pointer must be aligned to the value's size.
#if defined(__has_builtin) && !FPGA_TARGET && !defined(__NV_CL_C_VERSION)
#if __has_builtin(__builtin_nontemporal_store)
#define STORE_STREAMING(value, pointer) __builtin_nontemporal_store(value, pointer)
#endif
#endif
#ifndef STORE_STREAMING
#define STORE_STREAMING(value, pointer) (*(pointer) = (value))
#endif

#endif
