// What a pixel shader reads, at any point of the triangle that is being drawn.

#ifndef DXSTEP_EXECUTE_DRAW_VARYINGS_H
#define DXSTEP_EXECUTE_DRAW_VARYINGS_H

#include "execute/draw/Triangles.h"
#include "execute/draw/Vertices.h"

namespace dxstep::exec {

/// One lane of a quad.
struct Fragment {
  uint32_t X, Y;
  /// The samples of its pixel that are covered, and those that it may write.
  uint16_t Coverage, Writes;
  /// Set if the shader runs for each sample.
  std::optional<uint8_t> Sample;
};

class Varyings final : public Primitive {
public:
  /// The triangle: its vertices, its number, and the part that is being drawn.
  std::array<const Cell *, 3> Corners{};
  uint32_t Number = 0;
  bool IsFront = false;
  const ScreenTriangle *Piece = nullptr;
  llvm::SmallVector<Fragment, 32> Lanes;

  Varyings(Machine &M, const Ports &Inputs, const Ports &Written);

  /// Whether an input differs between the samples of a pixel.
  bool isPerSample() const { return PerSample; }
  SurfacePoint atSample(uint32_t X, uint32_t Y, unsigned Sample) const;
  /// Gives each lane's value of each port to the slots from \p First.
  void fill(Wave &W, Slot First) const;
  Cell atCenter(unsigned Lane, unsigned Port) const {
    return evaluate(Lane, Port, std::array{0, 0});
  }

  Cell evaluate(unsigned Lane, unsigned Port,
                std::optional<std::array<int, 2>> Offset) const override;
  Cell atVertex(unsigned Port, unsigned Vertex) const override;

private:
  enum class Where : uint8_t { Center, Centroid, Sample };
  struct Link {
    SemanticKind Kind = SemanticKind::Invalid;
    unsigned Column = 0;
    /// The vertex shader's port.
    std::optional<unsigned> From;
    bool Flat = false, Perspective = true;
    Where At = Where::Center;
  };
  struct Spot {
    SurfacePoint Point;
    double X, Y;
  };

  Spot spot(const Fragment &F, std::array<int, 2> Offset) const;
  std::array<int, 2> offset(const Fragment &F, Where At) const;
  Cell read(const Link &L, const Fragment &F, const Spot &S) const;

  Machine &M;
  /// By the pixel shader's port.
  std::vector<Link> Links;
  unsigned Position;
  bool PerSample = false;
};

} // namespace dxstep::exec

#endif
