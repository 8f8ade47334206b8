// Nothing here is defined: heaps/Subscripts.cpp replaces each subscript, together with the
// conversion that follows it.

namespace hlsl {
namespace __dxstep {

struct Descriptor {
  // An initializer list takes a class apart, unless a field follows a special member.
  void operator=(Descriptor other);
  uint unused;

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
