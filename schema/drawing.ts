// The pictures that running a shader gives, and what can be changed in them.

export type Pair = [number, number];

/** `screen` is a quad that fills the target. */
export type MeshName = 'screen' | 'quad' | 'cube' | 'sphere';

/** A render target, or the first mip level of a texture. */
export interface Picture {
  /** Such as `Maps[2]`, and the name in the inputs. */
  name: string;
  buffer: string;
  role: 'target' | 'depth' | 'written' | 'read';
  /** Up to six layers or faces lie side by side, and `width` is that of all. */
  width: number;
  height: number;
  layers: number;
  /** Red, green, blue and alpha for each pixel, from the top left. */
  bytes: Uint8Array;
}

/** A scalar or a vector in a cbuffer. */
export interface InputControl {
  /** Such as `Lights[0].color`. */
  name: string;
  kind: 'float' | 'integer' | 'flag' | 'color' | 'time';
  values: string[];
}

export interface DrawFacts {
  /** The entry points, with the one of the step first. */
  entries: string[];
  /** How many the vertex shader ran for. */
  vertices: number;
  mesh?: MeshName;
  /** What became of the chosen pixel. It is `dropped` by `discard` or by the depth test. */
  pixel?: 'drawn' | 'dropped' | 'uncovered';
  /** Of the triangle there. */
  nearestVertex?: number;
}
