export async function compare(): Promise<number> {
  throw new Error('This command is not written yet.');
}
