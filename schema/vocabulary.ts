// The names that HLSL gives a shader.

export interface Word {
  name: string;
  kind: 'type' | 'intrinsic' | 'constant' | 'semantic';
  /** One of an intrinsic's overloads. */
  signature?: string;
}
