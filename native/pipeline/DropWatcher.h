// Tells the host which step deletes the last handle of a resource.
//
// Each call that makes a handle is passed the resource's name, so the handles
// are gone when that string has no use left. This is much quicker to see than
// the table of resources is to make.

#ifndef DXSTEP_PIPELINE_DROPWATCHER_H
#define DXSTEP_PIPELINE_DROPWATCHER_H

#include "support/Host.h"
#include <vector>

namespace llvm {
class Module;
} // namespace llvm

namespace dxstep {

class DropWatcher {
public:
  /// Call it at the end of each step that changed \p M.
  void look(const llvm::Module &M, Host &H);

private:
  /// The strings that were in use at the last look, in the module's order.
  std::vector<std::string> Names;
};

} // namespace dxstep

#endif
