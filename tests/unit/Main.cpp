#include "support/Setup.h"
#include "gtest/gtest.h"

int main(int Count, char **Args) {
  testing::InitGoogleTest(&Count, Args);
  dxstep::initializeLLVM();
  return RUN_ALL_TESTS();
}
