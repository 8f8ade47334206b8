import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const root = new URL('../../', import.meta.url);
const pages = ['README.md', ...readdirSync(new URL('docs', root)).map((name) => `docs/${name}`)];
const prose = (url) => readFileSync(url, 'utf8').replace(/^(`{3,})[^]*?^\1$/gm, '');

/** As GitHub makes them. */
const anchors = (url) =>
  [...prose(url).matchAll(/^#+ (.*)/gm)].map(
    ([, title]) =>
      `#${title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-')}`,
  );

test.each(pages.filter((name) => name.endsWith('.md')))(
  'the links of %s lead somewhere',
  (name) => {
    const page = new URL(name, root);
    const broken = [...prose(page).matchAll(/\]\((?!https?:)([^)]+)\)/g)]
      .map(([, target]) => new URL(target, page))
      .filter((url) => !existsSync(url) || (url.hash && !anchors(url).includes(url.hash)));
    expect(broken.map(String)).toEqual([]);
  },
);
