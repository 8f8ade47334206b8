// The options of a run, as the Trace tells them.

#ifndef DXSTEP_DRIVER_DESCRIBEOPTIONS_H
#define DXSTEP_DRIVER_DESCRIBEOPTIONS_H

#include "api/Run.h"
#include "input/Options.h"
#include "input/Profile.h"

namespace dxstep {

inline api::RunOptions describeOptions(const Options &Opts,
                                       llvm::StringRef Triple, unsigned Level) {
  api::RunOptions Used{.File = Opts.File,
                       .Language = Opts.Lang,
                       .Profile = api::nonEmpty(Opts.Profile),
                       .Entry = api::nonEmpty(Opts.Entry),
                       .Triple = api::nonEmpty(Triple),
                       .Optimization = Level,
                       .Passes = Opts.Passes,
                       .Args = Opts.DriverArgs,
                       .GuessedLibrary = Opts.GuessedLibrary};
  for (const SourceFunction &F : Opts.Functions)
    if (F.Stage != llvm::Triple::UnknownEnvironment)
      Used.EntryPoints.push_back(
          {.Name = F.Name,
           .Stage = llvm::Triple::getEnvironmentTypeName(F.Stage).str(),
           .Profile = makeProfile(F.Stage),
           .File = F.File,
           .Line = F.Line});
  for (const Inference &I : Opts.Inferred)
    Used.Inferred.push_back({.Option = I.Option, .Reason = I.Reason});
  return Used;
}

} // namespace dxstep

#endif
