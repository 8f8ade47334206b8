// Nothing here is defined: heaps/Subscripts.cpp replaces each subscript, together with the
// conversion that follows it.

namespace hlsl {
namespace __dxstep {

class Descriptor {
  // An initializer list would take apart a class that has no private member.
private:
  uint unused;

public:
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
