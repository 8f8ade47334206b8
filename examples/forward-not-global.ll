; The handle goes through a stack slot. Only globals are followed, so the
; pass cannot tell which resource %copy is.
target triple = "dxil-pc-shadermodel6.6-compute"

@Scores.name = private constant [7 x i8] c"Scores\00"

define void @main() #0 {
  %slot = alloca target("dx.RawBuffer", i32, 1, 0)
  %created = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, ptr @Scores.name)
  store target("dx.RawBuffer", i32, 1, 0) %created, ptr %slot

  %copy = load target("dx.RawBuffer", i32, 1, 0), ptr %slot
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %copy, i32 0, i32 0, i32 10)
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }
