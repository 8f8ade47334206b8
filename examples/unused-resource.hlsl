// Log is used only in a branch that is never
// taken. It disappears, and leaves u0 to Result.
RWBuffer<uint> Log;
RWBuffer<uint> Result;

static const bool Debugging = false;

void report(bool wanted, uint i) {
  if (wanted)
    Log[i] = i;
}

[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex) {
  report(Debugging, i);
  Result[i] = i * i;
}
