// The inputs and outputs of the graphics stages.

#ifndef DXSTEP_EXTENSIONS_SIGNATURES_SIGNATURES_H
#define DXSTEP_EXTENSIONS_SIGNATURES_SIGNATURES_H

#include "dxil/Operations.h"
#include "dxil/Signature.h"
#include "dxil/StageState.h"
#include "support/Hooks.h"

namespace dxstep {

/// Where an element lies in the memory of one vertex, row after row.
struct PlacedElement {
  unsigned ID;
  uint64_t Offset, ScalarSize;
};

/// A parameter whose accesses become operations where they stand.
struct BoundParameter {
  /// Of the user's function.
  std::string Symbol;
  /// 1 for the last. In IR, the address of a result may come before the first.
  unsigned FromEnd;
  opcodes::Opcode Access;
  /// Its number of vertices.
  unsigned Count;
  std::vector<PlacedElement> Elements;
};

struct WrappedPhase {
  std::string Name;
  std::vector<BoundParameter> Bound;
};

struct WrappedEntry {
  /// The entry point, and then a hull shader's patch constant function.
  std::vector<WrappedPhase> Phases;
  Signatures Packed;
  StageState State;
  bool EarlyDepthStencil = false;
};

bool isFloat(const SignatureElement &E);

struct EntryPlan;
/// Fills a plan by the rules of its stage. False if it reported an error.
using Planner = bool (*)(EntryPlan &);

/// Wraps the entry points while Clang runs, and adds each to \p Entries.
std::unique_ptr<Hooks> createSignatureHooks(std::vector<WrappedEntry> &Entries,
                                            Planner Plan);

} // namespace dxstep

#endif
