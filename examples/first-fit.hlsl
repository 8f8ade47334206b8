// Who gets which register?
// Two buffers choose their own. The others take
// the first gap that fits, in declaration order.
RWBuffer<float> Height : register(u1);
RWBuffer<float> Water : register(u4);

RWBuffer<float> Layers[3];
RWBuffer<float> Wind[2];
RWBuffer<float> Snow;
Buffer<float> Rain;

[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex) {
  Water[i] = Rain[i] + Snow[i] * Wind[1][i];
  Height[i] = Layers[2][i];
}
