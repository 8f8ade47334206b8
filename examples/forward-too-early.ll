; The global is read before the handle is created and stored in it.
target triple = "dxil-pc-shadermodel6.6-compute"

@Scores = internal global target("dx.RawBuffer", i32, 1, 0) poison
@Scores.name = private constant [7 x i8] c"Scores\00"

define void @main() #0 {
  %early = load target("dx.RawBuffer", i32, 1, 0), ptr @Scores
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %early, i32 0, i32 0, i32 10)

  %created = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, ptr @Scores.name)
  store target("dx.RawBuffer", i32, 1, 0) %created, ptr @Scores
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }
