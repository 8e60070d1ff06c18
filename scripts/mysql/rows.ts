const PYTHON_TOKEN = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[()]/g;

/** The rows of a printed result in a fixed order, for results whose order MySQL leaves open. */
export function inAnyOrder(observation: string): string {
  if (!observation.startsWith('[(') || !observation.endsWith(')]')) return observation;
  const rows: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: token, index } of observation.matchAll(PYTHON_TOKEN)) {
    if (token === '(' && depth++ === 0) start = index;
    if (token === ')' && --depth === 0) rows.push(observation.slice(start, index + 1));
  }
  return `[${rows.sort().join(', ')}]`;
}
