/** Opens the sections that hold an invalid field, because the browser cannot focus a field inside a closed one. */
export function reveal({ target }: Event): void {
  for (let around = (target as Element).parentElement; around; around = around.parentElement)
    if (around instanceof HTMLDetailsElement) around.open = true;
}
