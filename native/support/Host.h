// The engine's only way to the outside: files in, files and events out.

#ifndef DXSTEP_SUPPORT_HOST_H
#define DXSTEP_SUPPORT_HOST_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/JSON.h"
#include <optional>
#include <string>

namespace dxstep {

class Host {
public:
  virtual ~Host() = default;

  /// The bytes of a file that came with the request, or of a file on disk
  /// where the caller allows that.
  virtual std::optional<std::string> readFile(llvm::StringRef Path) = 0;

  /// The name of the file that \p Path spells, if there is one. It is the same
  /// for every spelling. With \p AnyCase, names match as they do on Windows.
  virtual std::optional<std::string> findFile(llvm::StringRef Path,
                                              bool /*AnyCase*/) {
    return readFile(Path) ? std::optional(Path.str()) : std::nullopt;
  }

  /// Hands bytes to the caller under a name.
  virtual void writeFile(llvm::StringRef Name, llvm::StringRef Bytes) = 0;

  /// Sends an event, which outlives a crash of the command.
  virtual void emit(llvm::json::Value Event) = 0;

  /// Sends an event that has edits, with the lines that they insert. A host may
  /// have a quicker way for those than JSON, and may send it with what follows.
  virtual void emitEdits(llvm::json::Object Event, llvm::StringRef Text) {
    Event["text"] =
        llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
    emit(std::move(Event));
  }

  /// Lets the host start the current command over, in the memory that another
  /// leaves after each of a list of requests. One that does not return true is
  /// left out. The host may have kept that memory, if the files read are the
  /// same.
  virtual void restartAfter(llvm::StringRef /*Command*/,
                            const llvm::json::Value & /*Requests*/) {}
};

} // namespace dxstep

#endif
