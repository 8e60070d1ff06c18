/** Ranges up to these sizes are finished by a stable sort. */
const SMALL_SELECTION = 3;
const SMALL_SORT = 16;

/**
 * The first `wanted` items in order, with ties where MySQL leaves them when it sorts by text. It uses quickselect and
 * quicksort, which are not stable, and agents meet the effect in `ORDER BY ... LIMIT 1`.
 */
export function filesort<T>(input: T[], compare: (left: T, right: T) => number, wanted: number): T[] {
  const items = [...input];
  const less = (left: number, right: number): boolean => compare(items[left] as T, items[right] as T) < 0;
  function swap(left: number, right: number): void {
    [items[left], items[right]] = [items[right] as T, items[left] as T];
  }
  function median(a: number, b: number, c: number): number {
    if (less(a, b)) return less(b, c) ? b : less(a, c) ? c : a;
    return less(a, c) ? a : less(b, c) ? c : b;
  }
  function partition(start: number, end: number): number {
    swap(start, median(start + 1, start + Math.floor((end - start) / 2), end - 1));
    for (let low = start + 1, high = end - 1; ; swap(low++, high--)) {
      while (less(low, start)) low++;
      while (less(start, high)) high--;
      if (low >= high) return low;
    }
  }

  if (wanted > 0 && wanted < Math.floor(items.length / 2)) {
    let [start, end] = [0, items.length];
    while (end - start > SMALL_SELECTION) {
      const cut = partition(start, end);
      [start, end] = cut < wanted ? [cut, end] : [start, cut];
    }
    items.splice(start, end - start, ...items.slice(start, end).sort(compare));
    items.length = wanted;
  }
  const ranges: [number, number][] = [[0, items.length]];
  for (const [start, end] of ranges) {
    if (end - start <= SMALL_SORT) continue;
    const cut = partition(start, end);
    ranges.push([start, cut], [cut, end]);
  }
  return items.sort(compare).slice(0, wanted);
}
