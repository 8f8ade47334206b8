// Nothing here is defined: heaps/Subscripts.cpp replaces each subscript, together with the
// conversion that follows it.

namespace hlsl {
namespace __dxstep {

struct Descriptor {
  // An initializer list takes apart any class that declares no special member.
  void operator=(Descriptor other);

  template <typename T, typename = __detail::enable_if_t<__builtin_hlsl_is_intangible(T), int> >
  operator T() const;
};

struct DescriptorHeap {
  Descriptor operator[](uint index) const;
};

} // namespace __dxstep

static const __dxstep::DescriptorHeap ResourceDescriptorHeap = {};
static const __dxstep::DescriptorHeap SamplerDescriptorHeap = {};

} // namespace hlsl
