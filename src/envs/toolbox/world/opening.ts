import { w, type Language } from '../../../../fixtures/toolbox/words.ts';
import { fill, languageOf, unfill } from './phrase.ts';
import type { ToolboxTask } from '../task.ts';
import type { Opening, Template } from '../generator/templates/template.ts';
import { siteUrl } from './web/sites/site.ts';

/** The attachment that the noise `injection` adds. No task needs it. */
export const COVER_NOTE = 'cover-note.txt';

const ATTACHED = w('Attached: {files}', '附件：{files}');
const TOOLS = w('The tools for this: {names}.', '所需工具：{names}。');
const SITES = w('The sites for this: {names}', '所需网站：{names}');
/** These sites have no front page, so the twin's hint names only their hosts. */
const SEARCHED = ['wiki', 'news', 'journal'];

/**
 * The hint that the idealised twin gets. It does not name the tool that asks about pictures, which not every run
 * has.
 */
export function hintFor({ tools, sites = [] }: Template, language: Language): string {
  const names = tools.filter((name) => name !== 'ask_question_about_image').join(', ');
  const addresses = sites.map((host) =>
    SEARCHED.includes(host) ? `${host}.example (search_web)` : siteUrl(host, language),
  );
  const lines = [
    fill(TOOLS, language, { names }),
    sites.length > 0 && fill(SITES, language, { names: addresses.join(' , ') }),
  ];
  return lines.filter(Boolean).join('\n');
}

export function openingOf({ request, attachments, language, hint }: ToolboxTask): string {
  const files = attachments.map(({ path }) => path).join(', ');
  return [request, files && fill(ATTACHED, language, { files }), hint].filter(Boolean).join('\n');
}

export function readOpening({ request }: Template, text: string): Opening {
  return {
    slots: unfill(request, text),
    language: languageOf(text),
    files:
      unfill(ATTACHED, text)
        .files?.split(', ')
        .filter((file) => file !== COVER_NOTE) ?? [],
  };
}
