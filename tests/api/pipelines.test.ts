// The state and signatures of the stages between the vertex and the pixel shader, and whole pipelines of them.

import { expect, test } from 'vitest';
import { formatTrace } from '../../cli/format.ts';
import { linkCheck, signaturesOf } from '../../sdk/node.ts';
import { compile, engine } from './support.ts';

const content = `
#ifndef WRONG
#define PICK(right, wrong) right
#else
#define PICK(right, wrong) wrong
#endif
struct Point { float3 at : POSITION; };
struct Pixel { float4 at : SV_Position; };
struct Trace { float length : LENGTH; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float bulge : BULGE; };
struct Seen { float edges[PICK(3, 4)] : SV_TessFactor; float inside[PICK(1, 2)] : SV_InsideTessFactor; float bulge : PICK(BULGE, DENT); };
Point VS(Point p) { return p; }
Factors factors() { return (Factors)2; }
[domain("tri")] [partitioning("fractional_odd")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("factors")] [maxtessfactor(15.5)]
Point HS(InputPatch<Point, 4> patch, uint i : SV_OutputControlPointID) { return patch[i]; }
[domain(PICK("tri", "quad"))]
Pixel DS(Seen seen, OutputPatch<Point, PICK(3, 4)> patch) { Pixel p = { patch[0].at, seen.bulge }; return p; }
[maxvertexcount(2)] [instance(3)]
void GS(PICK(triangle, line) Pixel corners[PICK(3, 2)], inout PointStream<Trace> log, inout PointStream<Pixel> drawn) {
  Trace trace = { corners[1].at.x };
  log.Append(trace);
  drawn.Append(corners[0]);
}
float PS(Pixel p) : SV_Target { return p.at.x; }

struct Task { uint ids[3]; };
struct Taken { uint ids[PICK(3, 2)]; };
struct Face { uint id : PICK(FACE, SIDE); };
[shader("amplification")] [numthreads(1, 1, 1)] void AS() { Task task = { 1, 2, 3 }; DispatchMesh(1, 1, 1, task); }
[numthreads(4, 2, 1)] [outputtopology("triangle")]
void MS(in payload Taken task, out vertices Pixel v[3], out indices uint3 corners[1], out primitives Face faces[1]) {
  SetMeshOutputCounts(3, 1);
  v[0].at = 1;
  corners[0] = 0;
  faces[0].id = task.ids[1];
}
uint Flat(uint id : FACE) : SV_Target { return id; }`;

const problems = async (names: string, ...args: string[]) =>
  (
    await linkCheck(engine, { files: [{ name: 'all.hlsl', content }], args }, names.split(' '))
  ).problems.map(({ message }) => message);

test.each(['VS HS DS GS PS', 'AS MS Flat'])('%s fit', async (names) => {
  expect(await problems(names)).toEqual([]);
});

test('a domain, a count of control points, patch constants and a primitive that do not fit', async () => {
  expect(await problems('HS DS GS', '-DWRONG')).toEqual([
    'HS has the domain tri, and DS has quad.',
    'DS takes a patch of 4, and HS has [outputcontrolpoints(3)].',
    'DS takes SV_TessFactor3, which HS does not write.',
    'DS takes SV_InsideTessFactor1, which HS does not write.',
    'DS reads DENT, which HS does not write.',
    'GS takes a line, and with the output topology of HS the tessellator makes triangles.',
  ]);
});

test("a payload and a primitive's output that do not fit", async () => {
  expect(await problems('AS MS Flat', '-DWRONG')).toEqual([
    'AS passes a payload of 12 bytes, and MS takes one of 8.',
    'Flat reads FACE, which MS does not write.',
  ]);
});

test.each([
  [
    'HS',
    'hs_6_6',
    [
      'Partitioning fractional_odd',
      'Input control points 4',
      'Max tessellation factor 15.5',
      'Patch constants of HS',
    ],
  ],
  [
    'GS',
    'gs_6_6',
    ['Input primitive triangle', 'Streams 0, 1', 'Instances 3', 'Outputs to stream 1 of GS'],
  ],
  [
    'MS',
    'ms_6_6',
    ['Threads 4 × 2 × 1', 'Payload 12 bytes', 'Max primitives 1', 'Primitive outputs of MS'],
  ],
])('the state of %s is printed, from its container too', async (entry, profile, lines) => {
  const run = await compile(content, ['-T', profile, '-E', entry]);
  const text = formatTrace(run.trace).replace(/ +/g, ' ');
  for (const line of lines) expect(text).toContain(line);
  expect(await signaturesOf(await compile(run.container!), 0)).toEqual(run.trace.signatures);
});
