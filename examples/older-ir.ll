; IR as LLVM 20 wrote it: a handle has a non-uniform flag and no name.
; The first step rewrites it for today's LLVM.
target triple = "dxil-pc-shadermodel6.6-compute"

define void @main() #0 {
  %lane = call i32 @llvm.dx.flattened.thread.id.in.group()
  %tile = call target("dx.TypedBuffer", i32, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 8, i32 %lane, i1 true)
  call void @llvm.dx.resource.store.typedbuffer(target("dx.TypedBuffer", i32, 1, 0, 0) %tile, i32 0, i32 %lane)
  ret void
}

attributes #0 = { "hlsl.numthreads"="8,1,1" "hlsl.shader"="compute" }
