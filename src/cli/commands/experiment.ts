export async function experiment(): Promise<number> {
  throw new Error('This command is not written yet.');
}
