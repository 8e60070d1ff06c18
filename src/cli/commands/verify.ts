export async function verify(): Promise<number> {
  throw new Error('This command is not written yet.');
}
