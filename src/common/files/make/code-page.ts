// A browser only decodes code pages, so each table is made by decoding every code.

type Table = Map<string, number[]>;

const range = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, at) => first + at);

function tableOf(encoding: string, codes: number[][]): Table {
  const bytes = Uint8Array.from(codes.flatMap((code) => [...code, 0]));
  const characters = new TextDecoder(encoding).decode(bytes, { stream: true }).split('\0');
  return new Map(codes.map((code, at) => [characters[at] ?? '', code] as const).reverse());
}

let western: Table | undefined;
let chinese: Table | undefined;

/** The text in Windows-1252, or `undefined` if that lacks one of its characters. */
export function westernOf(text: string): number[] | undefined {
  const table = (western ??= tableOf(
    'windows-1252',
    range(1, 0xff).map((byte) => [byte]),
  ));
  const codes = [...text].map((character) => table.get(character));
  return codes.includes(undefined) ? undefined : (codes.flat() as number[]);
}

export function gbkOf(text: string): Uint8Array {
  const table = (chinese ??= tableOf('gb18030', [
    ...range(1, 0x7f).map((byte) => [byte]),
    ...range(0x81, 0xfe).flatMap((lead) =>
      [...range(0x40, 0x7e), ...range(0x80, 0xfe)].map((trail) => [lead, trail]),
    ),
  ]));
  return Uint8Array.from(
    [...text].flatMap((character) => {
      const code = table.get(character);
      if (!code) throw new Error(`GBK has no "${character}".`);
      return code;
    }),
  );
}
