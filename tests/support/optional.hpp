#pragma once

#include <gtest/gtest.h>

#include "base/files.hpp"

// Skips a test whose optional tool is missing. CI has them all, so there it fails instead.
#define CLSTUDY_NEEDS(present, what)                                                     \
  do {                                                                                   \
    if (present) break;                                                                  \
    ASSERT_NE(clstudy::environment_variable("CLSTUDY_REQUIRE_OPTIONAL"), "1") << (what); \
    GTEST_SKIP() << (what);                                                              \
  } while (false)
