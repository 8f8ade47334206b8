# Leaves out of TableGen what no file of objects.txt needs, which is a third of its build.
# LLVM includes this file through CMAKE_PROJECT_LLVM_INCLUDE.

function(dxstep_leave_out target)
  list(JOIN ARGN "|" pattern)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources EXCLUDE REGEX "^(${pattern}).*\\.(c|cpp)$")
  set_target_properties(${target} PROPERTIES SOURCES "${sources}")
endfunction()

function(dxstep_trim)
  # A generator registers itself, so one that is missing is an unknown option.
  dxstep_leave_out(llvm-tblgen
    Asm CTags CallingConv CodeEmitter Compress DAGISel DFAPacketizer Decoder Disassembler Exegesis FastISel
    GlobalISel InstrDocs MacroFusion OptionRST Pseudo RegisterBank SDNode Searchable WebAssembly X86)
  dxstep_leave_out(obj.LLVMTableGenCommon GlobalISel AsmWriter InstructionEncoding VarLen)
  dxstep_leave_out(LLVMSupport
    AArch64 AMDGPU APFixed ARM Balanced BinaryStream CSKY Cach DAGDelta Delta ELF FileCollector FileOutput
    FileUtilities Hexagon Itanium Known LockFile MSP430 Mustache OptimizedStruct Parallel RISCVAttr Rewrite
    ScopedPrinter SpecialCase Suffix TarWriter TextEncoding ThreadPool TimeProfiler Trie UnicodeName
    VirtualOutput YAMLTraits Z3 raw_socket)
endfunction()
cmake_language(DEFER CALL dxstep_trim)
