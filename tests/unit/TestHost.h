// A host over files in memory.

#ifndef DXSTEP_TESTS_UNIT_TESTHOST_H
#define DXSTEP_TESTS_UNIT_TESTHOST_H

#include "support/Host.h"
#include <map>

namespace dxstep {

struct TestHost : Host {
  std::map<std::string, std::string> Files;
  std::vector<llvm::json::Value> Events;

  std::optional<std::string> readFile(llvm::StringRef Path) override {
    auto Found = Files.find(Path.str());
    return Found == Files.end() ? std::nullopt : std::optional(Found->second);
  }
  void writeFile(llvm::StringRef Name, llvm::StringRef Bytes) override {
    Files[Name.str()] = Bytes;
  }
  void emit(llvm::json::Value Event) override {
    Events.push_back(std::move(Event));
  }
};

} // namespace dxstep

#endif
