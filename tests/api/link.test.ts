// Links and state files: fixtures of each version, round trips, damage and limits.

import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  decodeLink,
  decodeStateFile,
  encodeLink,
  encodeStateFile,
  isLink,
  isStateFile,
  lengthWarning,
  LinkError,
  linkLimits,
  type LinkState,
} from '../../sdk/link/index.ts';

const fixture = (name: string) =>
  readFileSync(new URL(`fixtures/links/${name}`, import.meta.url), 'utf8');
const rawLink = (json: string | Buffer) => `#v1:${deflateSync(json).toString('base64url')}`;

async function failureOf(read: () => unknown): Promise<LinkError> {
  const error: unknown = await Promise.resolve()
    .then(read)
    .catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(LinkError);
  return error as LinkError;
}

const version1: LinkState = {
  llvm: '23.1.1',
  digest: '0badf00d',
  args: ['-T', 'cs_6_6', '-D', 'NAME=a b'],
  step: 'dxil-op-lower',
  pane: 'flags',
  files: [
    { name: 'a.hlsl', content: '// größe\r\n#include "b.hlsli"\n' },
    { name: 'b.hlsli', content: 'RWBuffer<float> Out;' },
    { name: 'c.bc', content: new Uint8Array([0x42, 0x43, 0xc0, 0xde, 0, 255]) },
  ],
  extras: { lesson: { page: 2 } },
};

const text = fc.string({ unit: 'binary', maxLength: 200 });
const file = fc.record({ name: text, content: fc.oneof(text, fc.uint8Array()) });
const states: fc.Arbitrary<LinkState> = fc.record(
  {
    files: fc.uniqueArray(file, { minLength: 1, maxLength: 4, selector: ({ name }) => name }),
    args: fc.array(text, { maxLength: 4 }),
    step: text,
    pane: text,
    extras: fc.record({ pane: fc.array(fc.oneof(text, fc.nat())) }),
  },
  { requiredKeys: ['files', 'args'] },
);
const seeded = { seed: 23, numRuns: 50 };

const long: LinkState = {
  args: ['-T', 'cs_6_0'],
  files: [
    {
      name: 'long.hlsl',
      content: Array.from({ length: 200 }, (_, n) => `float "é${(n * 7919) % 1009}";\n`).join(''),
    },
  ],
};

describe('version 1', () => {
  test('a link still opens', async () => {
    expect(await decodeLink(fixture('v1.txt'))).toEqual(version1);
  });

  test('a file still opens, also with a BOM and CRLF', () => {
    const saved = fixture('v1.dxstep.json');
    expect(decodeStateFile(saved)).toEqual(version1);
    expect(decodeStateFile(Buffer.from('\ufeff' + saved.replaceAll('\n', '\r\n')))).toEqual(
      version1,
    );
  });
});

test('any state survives a link and a file', async () => {
  await fc.assert(
    fc.asyncProperty(states, async (state) => {
      const link = await encodeLink(state, 'https://example.org/a/#old');
      expect(link).toMatch(/^https:\/\/example\.org\/a\/#v1:[\w-]+$/);
      expect(await decodeLink(link)).toEqual(state);
      expect(decodeStateFile(encodeStateFile(state))).toEqual(state);
    }),
    seeded,
  );
});

test('what mail and chat do to a link is undone', async () => {
  const link = await encodeLink(version1, 'https://example.org/');
  for (const sent of [
    link.replace(/.{60}/g, '$&\r\n'),
    link.replace('#v1:', '%23v1%3A'),
    `<${link}>`,
    `${link}).`,
  ]) {
    expect(isLink(sent)).toBe(true);
    expect(await decodeLink(sent)).toEqual(version1);
  }
});

test('a cut link gives back the options and the beginning of the source', async () => {
  const link = await encodeLink(long);
  const source = long.files[0]?.content as string;
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 250, max: link.length - 1 }), async (length) => {
      const { message, recovered } = await failureOf(() => decodeLink(link.slice(0, length)));
      const content = recovered?.files[0]?.content as string;
      expect(message).toMatch(/cut short/);
      expect(recovered?.args).toEqual(long.args);
      expect(source.startsWith(content)).toBe(true);
      expect(content.length / source.length).toBeGreaterThan((length - 250) / link.length);
    }),
    seeded,
  );
});

test('a mangled link never passes for another state', async () => {
  const edit = fc.tuple(fc.nat(), fc.nat(3), fc.string({ maxLength: 3 }));
  await fc.assert(
    fc.asyncProperty(states, edit, async (state, [place, remove, insert]) => {
      const link = await encodeLink(state);
      const at = place % link.length;
      const result = await decodeLink(link.slice(0, at) + insert + link.slice(at + remove)).catch(
        (error: unknown) => error,
      );
      if (result instanceof Error) expect(result).toBeInstanceOf(LinkError);
      else expect(result).toEqual(state);
    }),
    { ...seeded, numRuns: 150 },
  );
});

test('JSON of any shape gives a well-formed state or a LinkError', async () => {
  const any = fc.jsonValue({ maxDepth: 2 });
  const entry = fc.record(
    { name: fc.oneof(text, any), text: any, bytes: any },
    { requiredKeys: [] },
  );
  const shape = fc.record({
    files: fc.oneof(fc.array(entry), any),
    args: any,
    step: any,
    extras: any,
  });
  await fc.assert(
    fc.asyncProperty(fc.oneof(shape, any), async (json) => {
      const result = await decodeLink(rawLink(JSON.stringify(json))).catch((error: Error) => error);
      if (result instanceof Error) expect(result).toBeInstanceOf(LinkError);
      else expect(decodeStateFile(encodeStateFile(result)).files).toEqual(result.files);
    }),
    seeded,
  );
});

test('a cut file gives back its beginning', async () => {
  const { recovered } = await failureOf(() => decodeStateFile(encodeStateFile(long).slice(0, 400)));
  expect(recovered?.files[0]?.content).toMatch(/^float "é0";\nfloat "é856";/);
});

test('newer versions and empty links are named as such', async () => {
  await expect(decodeLink('#v2:abcd')).rejects.toThrow(/newer dxstep/);
  await expect(decodeLink('https://example.org/')).rejects.toThrow(/holds no shader/);
  expect(() => decodeStateFile('{"dxstep": 2}')).toThrow(/newer dxstep/);
});

test('limits', async () => {
  const bomb = rawLink(Buffer.alloc(2 * linkLimits.inflatedBytes, ' '));
  expect(await failureOf(() => decodeLink(bomb))).toMatchObject({
    status: 'limit',
    message: 'The inflated link size limit of 32 MB is exceeded.',
  });

  const files = Array.from({ length: 1001 }, (_, n) => ({ name: `${n}`, text: '' }));
  expect((await failureOf(() => decodeLink(rawLink(JSON.stringify({ files }))))).status).toBe(
    'limit',
  );

  const deep = `{"files":[{"name":"a","text":""}],"extras":{"a":${'['.repeat(1e5)}${']'.repeat(1e5)}}}`;
  expect(await decodeLink(rawLink(deep))).toEqual({
    files: [{ name: 'a', content: '' }],
    args: [],
  });
});

test('names and lengths', () => {
  expect(['#v1:a', 'http://x/', 'a#v1:b.hlsl', '-'].map(isLink)).toEqual([
    true,
    true,
    false,
    false,
  ]);
  expect(['a.dxstep.json', 'a.dxstep (1).json', 'a.json'].map(isStateFile)).toEqual([
    true,
    true,
    false,
  ]);
  expect(lengthWarning('a'.repeat(2000))).toBeUndefined();
  expect(lengthWarning('a'.repeat(2001))).toMatch(/fits a GitHub issue/);
  expect(lengthWarning('a'.repeat(70_000))).toMatch(
    /70,000 characters: too long for a GitHub issue/,
  );
});
