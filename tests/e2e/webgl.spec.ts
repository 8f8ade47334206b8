// A second opinion on the rasterizer and the samplers: the same shaders in GLSL, drawn by Chromium's WebGL.

import { createEngine, limits, render } from '../../sdk/node.ts';
import { expect, test } from './support.ts';

const side = 64;
// Each vertex is x, y, z, w, u and v. The last corner is cut by the far plane.
const vertices = [
  [-0.9, -0.8, 0.2, 1, 0, 0],
  [0.95, -0.9, 0.3, 1, 1, 0],
  [-1.2, 1.6, 1.5, 2, 0, 1],
  [1.6, 2.4, 3.3, 3, 1, 1],
].flat();
const texels = Array.from({ length: 16 * 16 }, (_, i) => [
  (i % 16) * 16,
  (i >> 4) * 16,
  ((i % 16) * (i >> 4)) & 0xf0,
  255,
]).flat();

/** In what both languages read alike, with the macros below. */
const bodies = {
  'perspective and clipping': 'color = float4(uv, 0.5 + 0.5 * sin(9.0 * uv.x * uv.y), 1);',
  'bilinear filtering and mirroring': 'color = SAMPLE(uv * 2.0 - 0.5);',
  lighting: `float3 n = normalize(float3(uv * 2.0 - 1.0, 0.6));
    float light = max(dot(n, normalize(float3(0.3, 0.5, 1))), 0.0);
    color = float4(SAMPLE(uv).rgb * light + 0.4 * pow(light, 12.0), 1);`,
  'derivatives and discard': `float2 change = fwidth(uv);
    if (length(uv - 0.5) < 0.2) discard;
    color = float4(change * 8.0, 0, 1);`,
};

const hlsl = (body: string) => `
  Texture2D<float4> T : register(t0); SamplerState S : register(s0);
  #define SAMPLE(at) T.Sample(S, at)
  float4 VS(float4 p : POSITION, inout float2 uv : TEXCOORD) : SV_Position { return p; }
  float4 PS(float2 uv : TEXCOORD) : SV_Target { float4 color; ${body} return color; }`;

const binding = { DirectXBinding: { Register: 0, Space: 0 } };
const inputs = JSON.stringify({
  Buffers: [
    { Name: 'V', Format: 'Float32', Data: vertices },
    {
      Name: 'Out',
      Format: 'Float32',
      Channels: 4,
      OutputProps: { Width: side, Height: side, Depth: 1 },
    },
    {
      Name: 'T',
      Format: 'Float32',
      Channels: 4,
      OutputProps: { Width: 16, Height: 16, Depth: 1 },
      Data: texels.map((byte) => byte / 255),
    },
  ],
  Samplers: [{ Name: 'S', Address: 'Mirror' }],
  DescriptorSets: [
    {
      Resources: [
        { Name: 'T', Kind: 'Texture2D', ...binding },
        { Name: 'S', Kind: 'Sampler', ...binding },
      ],
    },
  ],
  Bindings: {
    VertexBuffer: 'V',
    VertexAttributes: [
      { Name: 'POSITION', Format: 'Float32', Channels: 4, Offset: 0 },
      { Name: 'TEXCOORD', Format: 'Float32', Channels: 2, Offset: 16 },
    ],
    Topology: 'TriangleStrip',
    RenderTarget: 'Out',
  },
});

/** It runs in the page. Y is flipped, so that the rows come top first, and Z goes from -w to w. */
function drawWithWebGL(given: {
  body: string;
  vertices: number[];
  texels: number[];
  side: number;
}): number[] | undefined {
  const canvas = Object.assign(document.createElement('canvas'), {
    width: given.side,
    height: given.side,
  });
  const gl = canvas.getContext('webgl2', { antialias: false, premultipliedAlpha: false });
  if (!gl) return undefined;
  const program = gl.createProgram();
  for (const [kind, text] of [
    [
      gl.VERTEX_SHADER,
      `layout(location = 0) in vec4 p; layout(location = 1) in vec2 t; out vec2 uv;
      void main() { uv = t; gl_Position = vec4(p.x, -p.y, 2.0 * p.z - p.w, p.w); }`,
    ],
    [
      gl.FRAGMENT_SHADER,
      `uniform sampler2D T; in vec2 uv; out vec4 color;
      #define SAMPLE(at) texture(T, at)
      void main() { ${given.body.replace(/float(?=\d)/g, 'vec')} }`,
    ],
  ] as const) {
    const shader = gl.createShader(kind)!;
    gl.shaderSource(
      shader,
      `#version 300 es\nprecision highp float; precision highp sampler2D;\n${text}`,
    );
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(given.vertices), gl.STATIC_DRAW);
  for (const [index, count] of [4, 2].entries()) {
    gl.enableVertexAttribArray(index);
    gl.vertexAttribPointer(index, count, gl.FLOAT, false, 24, 16 * index);
  }
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texImage2D(
    gl.TEXTURE_2D,
    0,
    gl.RGBA,
    16,
    16,
    0,
    gl.RGBA,
    gl.UNSIGNED_BYTE,
    new Uint8Array(given.texels),
  );
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
    gl.texParameteri(gl.TEXTURE_2D, axis, gl.MIRRORED_REPEAT);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  const pixels = new Uint8Array(4 * given.side ** 2);
  gl.readPixels(0, 0, given.side, given.side, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return [...pixels];
}

test('pictures match WebGL to within 2 of 255, edges aside', async ({ page }) => {
  limits.seconds = 600;
  const engine = await createEngine();
  for (const [name, body] of Object.entries(bodies)) {
    const theirs = await page.evaluate(drawWithWebGL, { body, vertices, texels, side });
    test.skip(!theirs, 'This Chromium has no WebGL.');
    const files = [{ name: 'a.hlsl', content: hlsl(body) }];
    const run = await engine.compile(
      { files, args: ['-T', 'ps_6_0', '-E', 'PS'] },
      { lines: false },
    );
    const ours = (await render(run, run.trace.steps.length - 1, { inputs })).picture!.bytes;
    const pixels = Array.from({ length: side * side }, (_, index) => 4 * index);
    const both = pixels.filter((at) => ours[at + 3] && theirs![at + 3]);
    const oneOnly = pixels.filter((at) => !ours[at + 3] !== !theirs![at + 3]);
    const apart = both.flatMap((at) =>
      [0, 1, 2].map((i) => Math.abs(ours[at + i]! - theirs![at + i]!)),
    );
    expect(both.length, name).toBeGreaterThan(1500);
    expect(oneOnly.length, name).toBeLessThan(12);
    expect(Math.max(...apart), name).toBeLessThanOrEqual(2);
  }
  engine.close();
});
