/** Small choices that outlive a reload. Where storage is denied they simply do not. */

export function recall(name: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(`benchtop.${name}`) ?? 'null');
  } catch {
    return null;
  }
}

export function remember(name: string, value: unknown): void {
  try {
    localStorage.setItem(`benchtop.${name}`, JSON.stringify(value));
  } catch {
    // The choice still holds until the page is closed.
  }
}
