import { InputError } from '../../core/errors.ts';
import { decodeFile } from '../decode.ts';
import { shorten } from '../words.ts';
import { AmbiguityError, type CsvChoices } from './choices.ts';

/** What spreadsheets write when they are not asked for UTF-8. */
const CODE_PAGES = {
  'windows-1252': 'Western European',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  macintosh: 'Mac',
  shift_jis: 'Japanese',
  gb18030: 'Chinese',
  'euc-kr': 'Korean',
};
const WORKBOOK = /^(?:PK[^\w\s]|\u00d0\u00cf|%PDF)/;
const FOREIGN_WORD = /(?<![^\s,;|"])[^\s,;|"]*[\u0080-\uffff][^\s,;|"]*/g;

function strictly(encoding: string, bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** No byte says which code page a file is in, so the user is shown some of its words in each. */
function askForCodePage(name: string, bytes: Uint8Array): AmbiguityError {
  const samples = new Map<string, AmbiguityError['readings'][number]>();
  for (const [encoding, label] of Object.entries(CODE_PAGES)) {
    const words = new Set(strictly(encoding, bytes)?.match(FOREIGN_WORD));
    const sample = shorten([...words].slice(0, 3).join(' '), 40);
    if (sample && !samples.has(sample))
      samples.set(sample, { label: `${sample} (${label})`, choice: { encoding } });
  }
  return new AmbiguityError(
    `${name} is not UTF-8, and does not say which alphabet it is in. Choose the spelling that is right, or save it as "CSV UTF-8".`,
    [...samples.values()],
  );
}

export function decodeCsv(name: string, bytes: Uint8Array, { encoding }: CsvChoices): string {
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  if (WORKBOOK.test(start) && !/^PK[,;|]/.test(start))
    throw new InputError(`${name} is a workbook or another document, not a CSV file. Save its sheet as CSV.`);
  if (/^(?:\u00ff\u00fe|\u00fe\u00ff)/.test(start)) return decodeFile(name, bytes).text;
  const unmarked = bytes[1] === 0 ? 'utf-16le' : bytes[0] === 0 ? 'utf-16be' : 'utf-8';
  const text = strictly(unmarked, bytes) ?? (encoding && strictly(encoding, bytes));
  if (text?.includes('\0') ?? bytes.includes(0)) throw new InputError(`${name} is not a text file.`);
  if (text === undefined) throw askForCodePage(name, bytes);
  return text;
}
