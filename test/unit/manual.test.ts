import path from 'node:path';
import { expect, test } from 'vitest';
import { manualFiles } from '../../scripts/build/manual.ts';

test('every link of the built manual leads to one of its pages, and to a heading that is there', () => {
  const files = manualFiles();
  const links = Object.entries(files)
    .filter(([name]) => name.endsWith('.html'))
    .flatMap(([name, html]) =>
      [...html.split('<main>')[1].matchAll(/<(?:a href|img src)="(?!https?:)([^"#]*)#?([^"]*)"/g)].map(
        ([, file, id]) => ({ name, id, to: file ? path.posix.join(name, '..', file) : name }),
      ),
    );
  expect(links.length).toBeGreaterThan(200);
  expect(
    links.filter(
      ({ to, id }) => !files[to] || (id && !files[to].includes(` id="${decodeURIComponent(id)}"`)),
    ),
  ).toEqual([]);
});
