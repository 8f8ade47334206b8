#include "support/Setup.h"
#include "gtest/gtest.h"
#include <cstdlib>

int main(int Count, char **Args) {
  // Or Clang asks the terminal for its width, which throws under NODERAWFS.
  setenv("COLUMNS", "80", /*overwrite=*/0);
  testing::InitGoogleTest(&Count, Args);
  dxstep::initializeLLVM();
  return RUN_ALL_TESTS();
}
