// Every option of DXC's HLSLOptions.td that DXC itself accepts. An underscore
// in a name may stand for a hyphen, and the other way round.

#include "input/DXCOptions.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace dxstep;

using enum Treatment;

constexpr StringLiteral NoPDB = "no PDB file is written";
constexpr StringLiteral NoReflection = "LLVM writes no reflection data";
constexpr StringLiteral OtherOptimizer = "it tunes DXC's own optimizer";
constexpr StringLiteral OtherPrinter = "the Trace has the IR of every step";
constexpr StringLiteral NoDefines = "LLVM has no semantic defines";
constexpr StringLiteral OnlySPIRV = "it concerns only SPIR-V";
constexpr StringLiteral NoEditing = "dxstep does not edit or link containers";
constexpr StringLiteral OnlyCompiles = "dxstep always compiles";

constexpr DXCOption Table[] = {
    {"D I HV validator-version rootsig-define force-rootsig-ver "
     "auto-binding-space default-linkage",
     1, Forward},
    {"W* Zi Zpr Zpc Zss Zsb Gis Vd fcgl enable-16bit-types res-may-alias "
     "all-resources-bound Qunused-arguments ferror-limit=* "
     "enable-payload-qualifiers disable-payload-qualifiers export-shaders-only",
     0, Forward},

    {"T E Vn", 1, Own},
    {"O* WX no-warnings all-warnings Qstrip_debug Qstrip_rootsignature", 0,
     Own},
    {"Fo Fc Fh Fe Frs Fsh", 1, Output},

    {"nologo Ges dumpbin pack-prefix-stable ffinite-math-only Qstrip_priv "
     "Qstrip_reflect Qstrip_reflect_from_dxil disable-exception-handling "
     "Qembed_debug fdisable-loc-tracking fno-diagnostics-show-option "
     "Wno-vk-ignored-features Wno-vk-emulated-features",
     0, Moot},

    {"flegacy-macro-expansion", 0, Warn,
     "the operands of ## are pasted before they are expanded"},
    {"flegacy-resource-reservation", 0, Warn,
     "the register of an unused resource may be given to another"},
    {"Gec", 0, Warn, "Clang has no mode for Direct3D 9's HLSL"},
    {"Gfa Gfp", 0, Warn, "LLVM alone decides which branches to flatten"},
    {"pack-optimized", 0, Warn, "signatures are packed in their order"},
    {"no-legacy-cbuf-layout not_use_legacy_cbuf_load", 0, Warn,
     "DXC ignores it too"},
    {"denorm", 1, Warn, "LLVM leaves denormal numbers to the driver"},
    {"fno-finite-math-only", 0, Warn, "LLVM assumes finite numbers"},
    {"precise-output", 1, Warn, "only the source can make a value precise"},
    {"ignore-line-directives", 0, Warn, "Clang always follows #line"},
    {"encoding", 1, Warn, "text is UTF-8, or UTF-16 with a byte-order mark"},
    {"exports", 1, Warn, "a library exports what is marked so"},
    {"ignore-semdef override-semdef", 1, Warn, NoDefines},
    {"ignore-opt-semdefs", 0, Warn, NoDefines},
    {"opt-select", 2, Warn, OtherOptimizer},
    {"opt-enable opt-disable memdep-block-scan-limit", 1, Warn, OtherOptimizer},
    {"fnew-inlining-behavior preserve-intermediate-values "
     "force-zero-store-lifetimes enable-lifetime-markers "
     "disable-lifetime-markers",
     0, Warn, OtherOptimizer},
    {"Fd", 1, Warn, NoPDB},
    {"Zs Qpdb_in_private Qsource_in_debug_module", 0, Warn, NoPDB},
    {"Fre", 1, Warn, NoReflection},
    {"Qkeep_reflect_in_dxil", 0, Warn, NoReflection},
    {"Cc Ni No Lx", 0, Warn, "LLVM's listing has one form"},
    {"print-before print-after", 1, Warn, OtherPrinter},
    {"print-before-all print-after-all", 0, Warn, OtherPrinter},
    {"H Vi", 0, Warn, "the Trace lists the files that were read"},
    {"ftime-report ftime-trace*", 0, Warn, "dxstep does not time the passes"},
    {"v verbose fdiagnostics-color* fdiagnostics-format=* "
     "fdiagnostics-show-option",
     0, Warn, "dxstep's messages have one form"},
    {"fvk-bind-register vkbr", 4, Warn, OnlySPIRV},
    {"fvk-b-shift fvk-t-shift fvk-s-shift fvk-u-shift fvk-bind-globals "
     "fvk-bind-resource-heap fvk-bind-sampler-heap fvk-bind-counter-heap",
     2, Warn, OnlySPIRV},
    {"fspv-max-id", 1, Warn, OnlySPIRV},
    {"fvk-* fspv-* Oconfig=*", 0, Warn, OnlySPIRV},

    {"spirv metal", 0, Refuse, "the target is DXIL"},
    {"import-binding-table binding-table-define", 1, Refuse,
     "Clang takes bindings only from the source"},
    {"setrootsignature verifyrootsignature setprivate getprivate", 1, Refuse,
     NoEditing},
    {"extractrootsignature recompile link", 0, Refuse, NoEditing},
    {"external external-fn", 1, Refuse, "the compiler is built in"},
    {"Fi MF", 1, Refuse, OnlyCompiles},
    {"P Po M MD Odump ast-dump ast-dump-implicit verify* skip-serialization "
     "? help help-hidden version",
     0, Refuse, OnlyCompiles},
    {"unchanged skip-fn-body skip-static global-extern-by-default "
     "keep-user-macro extract-entry-uniforms remove-unused-globals "
     "remove-unused-functions line-directive decl-global-cb",
     0, Refuse, "it belongs to DXC's rewriter"},
};

static bool beginsWith(StringRef Word, StringRef Name) {
  return equal(Word.take_front(Name.size()), Name, [](char A, char B) {
    return (A == '_' ? '-' : A) == (B == '_' ? '-' : B);
  });
}

std::optional<DXCOptionMatch> dxstep::findDXCOption(StringRef Word) {
  std::optional<DXCOptionMatch> Best;
  if (!Word.consume_front("/") && !Word.consume_front("--") &&
      !Word.consume_front("-"))
    return Best;
  for (const DXCOption &Row : Table) {
    for (StringRef Name : split(Row.Names, ' ')) {
      bool IsOpen = Name.consume_back("*") || Row.Values > 0;
      if (beginsWith(Word, Name) && (IsOpen || Word.size() == Name.size()) &&
          (!Best || Name.size() > Best->Name.size()))
        Best = {&Row, Name, Word.drop_front(Name.size())};
    }
  }
  return Best;
}
