// Frames needs three registers in a row, but
// only u0-u1 and u3 are free: Archive takes
// every register from u4 on.
RWBuffer<uint> Counter : register(u2);
RWBuffer<uint> Archive[] : register(u4);
RWBuffer<uint> Frames[3];

[numthreads(1, 1, 1)]
void main() {
  Archive[9][0] = Frames[1][0] + Counter[0];
}
