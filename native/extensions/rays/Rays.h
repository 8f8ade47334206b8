// Ray tracing: its six stages, their subobjects, and ray queries.

#ifndef DXSTEP_EXTENSIONS_RAYS_RAYS_H
#define DXSTEP_EXTENSIONS_RAYS_RAYS_H

#include "dxil/RuntimeData.h"
#include "support/Hooks.h"
#include "llvm/TargetParser/Triple.h"

namespace dxstep {

class Tokens;

struct RayEntry {
  std::string Name, Symbol;
  llvm::Triple::EnvironmentType Stage;
};

/// A struct that is marked [raypayload].
struct QualifiedPayload {
  /// In the IR.
  std::string TypeName;
  /// For each field, which stages read and write it.
  std::vector<uint32_t> Accesses;
};

struct RayFindings {
  std::vector<RayEntry> Entries;
  std::vector<QualifiedPayload> Payloads;
  std::vector<Subobject> Subobjects;
  /// -enable-payload-qualifiers or -disable-payload-qualifiers.
  std::optional<bool> WantsQualifiers;
};

/// Each of these reads one thing from the source, into \p Found.
std::unique_ptr<Hooks> createRayStageHooks(RayFindings &Found);
std::unique_ptr<Hooks> createPayloadHooks(RayFindings &Found);
std::unique_ptr<Hooks> createSubobjectHooks(RayFindings &Found);

void wrapRayEntries(llvm::Module &M, llvm::ArrayRef<RayEntry> Entries);
bool exchangesPayloads(llvm::Module &M);
void expandExchanges(llvm::Module &M);
void describePayloads(llvm::Module &M, const RayFindings &Found);

std::unique_ptr<Hooks> createQueryHooks();
bool hasRayQueries(llvm::Module &M);
void allocateRayQueries(llvm::Module &M);
bool makesRayQueries(llvm::Module &M);
void dropUnusedQueries(llvm::Module &M);

bool tracesRays(llvm::Module &M);
void retypeScenes(llvm::Module &M);
void markScenes(llvm::Module &M);

} // namespace dxstep

#endif
