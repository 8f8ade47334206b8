// The `Results` rules of a pipeline: is a buffer close enough to the expected?

#ifndef DXSTEP_EXECUTE_INPUTS_RESULTS_H
#define DXSTEP_EXECUTE_INPUTS_RESULTS_H

#include "execute/inputs/Pipeline.h"

namespace dxstep::exec {

/// Describes the first mismatch, if there is one.
std::optional<std::string> findMismatch(Pipeline &P, const Expectation &E);

/// Prints a failed rule in the words that the suite's CHECK lines look for.
void printFailure(llvm::raw_ostream &OS, Pipeline &P, const Expectation &E);

} // namespace dxstep::exec

#endif
