import path from 'node:path';

const SOURCE = path.resolve(import.meta.dirname, '../../src');

/** A folder of `src/` may import its own rank and the ranks before it, unless `APART` says otherwise. */
const RANK = {
  core: 0,
  common: 1,
  envs: 2,
  models: 2,
  noise: 2,
  packs: 3,
  store: 3,
  run: 3,
  share: 4,
  offline: 4,
  classroom: 5,
  ui: 6,
  cli: 6,
};
const APART = [
  'envs models',
  'models envs',
  'envs noise',
  'noise envs',
  'models noise',
  'noise models',
  'ui cli',
  'cli ui',
];

function locate(file) {
  const [layer, folder, ...rest] = path.relative(SOURCE, file).split(path.sep);
  return { layer, environment: layer === 'envs' && rest.length > 0 ? folder : undefined };
}

function objection(from, to) {
  if (!(from.layer in RANK && to.layer in RANK)) return undefined;
  if (RANK[to.layer] > RANK[from.layer] || APART.includes(`${from.layer} ${to.layer}`)) {
    return `${from.layer} must not import ${to.layer}: see docs/architecture.md.`;
  }
  if (from.environment && to.layer === 'envs' && from.environment !== to.environment) {
    return 'An environment imports no other. Move what they share to src/common.';
  }
  return undefined;
}

/** ESLint rule: imports, static or dynamic, point one way through the folders of `src/`. */
export default {
  meta: { type: 'problem', schema: [] },
  create(context) {
    function check({ source }) {
      if (typeof source?.value !== 'string' || !source.value.startsWith('.')) return;
      const target = path.resolve(path.dirname(context.filename), source.value);
      const message = objection(locate(context.filename), locate(target));
      if (message) context.report({ node: source, message });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};
