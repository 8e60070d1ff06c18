import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Marked } from 'marked';
import { gfmHeadingId } from 'marked-gfm-heading-id';
import type { Plugin } from 'vite';

const ROOT = path.resolve(import.meta.dirname, '../..');
const THEME = 'src/ui/theme.css';
const LAYOUT = 'scripts/build/manual.css';

const read = (file: string): Buffer => readFileSync(path.join(ROOT, file));

function filesIn(folder: string): string[] {
  return readdirSync(path.join(ROOT, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(ROOT, path.join(entry.parentPath, entry.name)).replaceAll(path.sep, '/'));
}

/** The manual keeps the repository's layout, so that relative links need only another ending. */
function pageOf(file: string): string {
  if (file.endsWith('.png')) return file;
  return `${file.replace(/README\.md$/, 'index').replace(/\.md$/, '')}.html`;
}

function render(file: string, markdown: string): string {
  const marked = new Marked(gfmHeadingId(), {
    walkTokens(token) {
      if (token.type === 'link' && !URL.canParse(token.href))
        token.href = (token.href as string).replace(/^[^#]+/, pageOf);
    },
  });
  const up = '../'.repeat(file.split('/').length - 1);
  const body = marked.parse(markdown, { async: false }).replaceAll('<table>', '<table tabindex="0">');
  const title = /<h1.*?>(.*?)<\/h1>/.exec(body)?.[1]?.replace(/<.*?>/g, '');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8" />
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'self'; img-src 'self'" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<link rel="icon" href="${up}../icon.svg" />
<link rel="stylesheet" href="${up}manual.css" />
<title>${title} · Manual</title>
<nav><a href="${up}../">Open Benchtop</a> <a href="${up}index.html#documentation">Contents</a></nav>
<main>${body}</main>
</html>
`;
}

/** Every file of the manual, by its name in the manual's folder. */
export function manualFiles(): Record<string, string | Buffer> {
  const [docs, examples] = [['README.md', 'CONTRIBUTING.md', ...filesIn('docs')], filesIn('examples')];
  const pages = [
    ...docs.filter((file) => file.endsWith('.md')).map((file) => [file, String(read(file))]),
    ...examples.map((file) => [file, `# ${file}\n\n~~~~\n${String(read(file))}~~~~`]),
    ['examples', `# Examples\n\n${examples.map((file) => `- [${file}](${file})`).join('\n')}`],
  ] as [string, string][];
  return {
    'manual.css': [THEME, LAYOUT].map(read).join('\n'),
    ...Object.fromEntries(docs.filter((file) => file.endsWith('.png')).map((file) => [file, read(file)])),
    ...Object.fromEntries(pages.map(([file, markdown]) => [pageOf(file), render(file, markdown)])),
  };
}

/** Publishes the docs beside the page, so that every copy of Benchtop has the manual of its own version. */
export function manual(): Plugin {
  return {
    name: 'manual',
    generateBundle() {
      for (const [name, source] of Object.entries(manualFiles()))
        this.emitFile({ type: 'asset', fileName: `manual/${name}`, source });
    },
  };
}
