/** The name itself if it is free, or else the first free one of `name-2`, `name-3` and so on. An extension stays last. */
export function freeName(name: string, isTaken: (name: string) => boolean, joint = '-'): string {
  let free = name;
  for (let copy = 2; isTaken(free); copy++) free = name.replace(/(\.\w+)?$/, `${joint}${copy}$1`);
  return free;
}
