; One global is given two handles, so a load of it has no single answer.
target triple = "dxil-pc-shadermodel6.6-compute"

@Scores = internal global target("dx.RawBuffer", i32, 1, 0) poison
@Scores.name = private constant [7 x i8] c"Scores\00"

define void @main() #0 {
  %old = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, ptr @Scores.name)
  store target("dx.RawBuffer", i32, 1, 0) %old, ptr @Scores
  %new = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 4, i32 1, i32 0, ptr @Scores.name)
  store target("dx.RawBuffer", i32, 1, 0) %new, ptr @Scores

  %current = load target("dx.RawBuffer", i32, 1, 0), ptr @Scores
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %current, i32 0, i32 0, i32 10)
  ret void
}

attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }
