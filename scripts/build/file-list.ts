import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Plugin, Rollup } from 'vite';
import { CORE, FILE_LIST_META, KIT_PAGE, type FileList } from '../../src/offline/file-list.ts';
import { partsNamedBy } from './parts.ts';

/** A worker whose entry point lies in an environment's folder. */
const OWN_WORKER = /\/src\/envs\/(\w+)\//;
const IN_PAGE_BACK_END = /\/src\/models\/page\/(gguf|webllm)\.ts$/;
/** An environment's other parts read files and fill forms. They belong to the core, so that those pages always work. */
const FOR_PLAYING = ['load', 'view', 'workerWorld', 'pageWorld'];
/** The look-behind keeps the search linear in the long runs of base64 that some chunks hold. */
const FILE_NAME = /(?<![\w.-])[\w.-]+-[\w-]{8}\.\w+/g;
const KIT_PAGE_MODULE =
  /\/src\/(?:ui\/(?:main\.ts|pages\/lazy\.ts|storage\/Storage\.svelte)|offline\/app-cache\.ts)$/;
/** The page never fetches these: the embedded player, and the files that configure the host. */
const NOT_FETCHED = /^(?:player\.html|sw\.js|_headers|\.nojekyll)$/;

const digestOf = (content: Uint8Array | string): string => createHash('sha256').update(content).digest('hex');

/** Notes the chunks at which a part of the app begins. Workers are built apart, so each build gets one of these. */
export function findParts(starts: Map<string, string>): Plugin {
  return {
    name: 'find-parts',
    generateBundle(_, bundle) {
      const parts = [...this.getModuleIds()]
        .flatMap(partsNamedBy)
        .filter(({ name }) => FOR_PLAYING.includes(name));
      const ownerOf = (id: string): string | undefined =>
        parts.find(({ file }) => file === id)?.env ?? IN_PAGE_BACK_END.exec(id)?.[1];
      for (const chunk of Object.values(bundle)) {
        const ids =
          chunk.type === 'chunk' && chunk.isDynamicEntry
            ? [chunk.facadeModuleId ?? '', ...chunk.moduleIds]
            : [];
        const entry = chunk.type === 'chunk' && chunk.isEntry ? chunk.facadeModuleId : undefined;
        const owner = ids.map(ownerOf).find(Boolean) ?? OWN_WORKER.exec(entry ?? '')?.[1];
        if (owner) starts.set(chunk.fileName, owner);
      }
    },
  };
}

/** Vite lists a chunk's whole closure for preloading, which would tie every part to the page that can open it. */
const withoutPreloads = (code: string): string => code.replace(/^const __vite__mapDeps=.*\n/, '');

/**
 * Lists the build's files, each with the parts that need it. A file needs every file whose name occurs in it, whether
 * as an import, a URL or a worker.
 */
function listFiles(folder: string, starts: Map<string, string>, kitPage: Set<string>): FileList {
  const names = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !NOT_FETCHED.test(entry.name))
    .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)).replaceAll(path.sep, '/'));
  const contents = new Map(names.map((name) => [name, readFileSync(path.join(folder, name))]));

  /**
   * The files that the roots need, directly or not. The search skips `known` files and the entry chunks of other
   * parts.
   */
  function reach(roots: string[], part: string, known = new Set<string>()): Set<string> {
    const reached = new Set(roots);
    for (const name of reached) {
      const code = /\.(?:html|css|m?js)$/.test(name) ? withoutPreloads(String(contents.get(name))) : '';
      for (const named of code.match(FILE_NAME) ?? []) {
        const other = `assets/${named}`;
        if (contents.has(other) && !known.has(other) && (starts.get(other) ?? part) === part)
          reached.add(other);
      }
    }
    return reached;
  }

  const core = reach(['index.html'], CORE);
  const members = [...new Set(starts.values())].map((part) => {
    const roots = [...starts.keys()].filter((name) => starts.get(name) === part);
    return { part, files: reach(roots, part, core) };
  });
  contents.delete('index.html');
  return Object.fromEntries(
    [...contents].map(([name, content]) => {
      const parts = members.filter(({ files }) => files.has(name)).map(({ part }) => part);
      if (parts.length === 0) parts.push(CORE);
      if (kitPage.has(name)) parts.push(KIT_PAGE);
      return [name, { bytes: content.length, sha256: digestOf(content), parts }];
    }),
  );
}

/** The entry, the chunk with the form that imports a kit, and all that these import statically. */
function findKitPage(bundle: Rollup.OutputBundle): Set<string> {
  const chunks = Object.values(bundle).filter((chunk) => chunk.type === 'chunk');
  const roots = chunks.filter(({ moduleIds }) => moduleIds.some((id) => KIT_PAGE_MODULE.test(id)));
  const names = new Set(['icon.svg', ...roots.map(({ fileName }) => fileName)]);
  for (const name of names) {
    const { imports = [], viteMetadata } = chunks.find(({ fileName }) => fileName === name) ?? {};
    for (const other of [...imports, ...(viteMetadata?.importedCss ?? [])]) names.add(other);
  }
  return names;
}

/** Writes the list of the build's files, and names it in the page. */
export function writeFileList(starts: Map<string, string>): Plugin {
  return {
    name: 'file-list',
    writeBundle({ dir = '' }, bundle) {
      const list = JSON.stringify(listFiles(dir, starts, findKitPage(bundle)));
      const name = `assets/files-${digestOf(list).slice(0, 8)}.json`;
      writeFileSync(path.join(dir, name), list);
      const page = path.join(dir, 'index.html');
      const meta = `<meta name="${FILE_LIST_META}" content="${name}" />`;
      writeFileSync(page, readFileSync(page, 'utf8').replace('</head>', `  ${meta}\n  </head>`));
    },
  };
}
