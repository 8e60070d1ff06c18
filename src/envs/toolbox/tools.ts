import * as z from 'zod/mini';
import { defineTool, type Call, type Tool } from '../../core/tool.ts';

const text = z.string();
const offset = z.optional(z.int().check(z.gte(0)));

function tool<Shape extends z.core.$ZodLooseShape>(
  label: string,
  description: string,
  shape: Shape,
  sample: z.infer<z.ZodMiniObject<Shape>>,
): Omit<Tool<z.ZodMiniObject<Shape>>, 'name' | 'write'> {
  return { label, description, parameters: z.object(shape) as z.ZodMiniObject<Shape>, sample };
}

const url = 'https://site.example/page';

const DECLARED = {
  browser_visit_page: tool(
    'Visit a page',
    'Open a web page in the browser. Its links and controls have refs.',
    { url: text },
    { url },
  ),
  browser_get_page_snapshot: tool('Page snapshot', 'Show the open page again.', {}, {}),
  browser_click: tool('Click', 'Click a link or button.', { ref: text }, { ref: 'e1' }),
  browser_type: tool('Type', 'Fill in a field of a form.', { ref: text, text }, { ref: 'e1', text: 'words' }),
  browser_select: tool(
    'Select',
    'Choose an option in a list.',
    { ref: text, value: text },
    { ref: 'e1', value: 'option' },
  ),
  browser_enter: tool('Press Enter', "Send the page's form.", {}, {}),
  browser_scroll: tool(
    'Scroll',
    'Scroll a long page by some lines.',
    { direction: z.enum(['up', 'down']), amount: z.int().check(z.gte(0)) },
    { direction: 'down', amount: 50 },
  ),
  browser_back: tool('Back', 'Go back a page.', {}, {}),
  browser_forward: tool('Forward', 'Go forward a page.', {}, {}),
  browser_get_tab_info: tool('List tabs', "List the browser's tabs.", {}, {}),
  browser_switch_tab: tool('Switch tab', 'Switch to another tab.', { tab_id: text }, { tab_id: 't1' }),
  search_web: tool(
    'Search the web',
    'Search the web. "page": 2 gives further hits.',
    { query: text, page: z.optional(z.int().check(z.gte(1))) },
    { query: 'a few words' },
  ),
  search_wiki: tool(
    'Encyclopedia',
    'Read the encyclopedia article about a place, person or thing whose name you know.',
    { entity: text, offset },
    { entity: 'title of the article' },
  ),
  fetch_url: tool('Fetch', 'Read a web page or JSON address as text.', { url: text, offset }, { url }),
  download_file: tool(
    'Download',
    'Save a file from the web in the workspace.',
    { url: text, path: text },
    { url, path: 'data.csv' },
  ),
  list_files: tool('List files', "List the workspace's files.", { path: z.optional(text), offset }, {}),
  read_file: tool(
    'Read files',
    'Read files as text: plain text, CSV, PDF, docx, pptx or xlsx.',
    { file_paths: z.array(text).check(z.minLength(1), z.maxLength(20)), offset },
    { file_paths: ['notes.txt'] },
  ),
  write_to_file: tool(
    'Write a file',
    'Write a text file.',
    { filename: text, content: text },
    { filename: 'out.txt', content: 'text' },
  ),
  edit_file: tool(
    'Edit a file',
    'Replace text that occurs exactly once in a file.',
    { file_path: text, old_content: text, new_content: text },
    { file_path: 'out.txt', old_content: 'old', new_content: 'new' },
  ),
  extract_excel_content: tool(
    'Read a spreadsheet',
    'Read every sheet of an Excel workbook, and save each as CSV for code.',
    { document_path: text, offset },
    { document_path: 'book.xlsx' },
  ),
  extract_archive: tool(
    'Unpack',
    'Unpack a zip or other archive.',
    { path: text, dest: z.optional(text), offset },
    { path: 'files.zip' },
  ),
  image_to_text: tool(
    'Read a picture',
    'Read the text in an image, scan or photo (OCR).',
    { image_path: text, offset },
    { image_path: 'scan.png' },
  ),
  ask_question_about_image: tool(
    'Look at a picture',
    'Ask what an image shows.',
    { image_path: text, question: text },
    { image_path: 'photo.png', question: 'What is shown?' },
  ),
  audio2text: tool(
    'Transcribe',
    'Transcribe the speech in an audio file.',
    { audio_path: text, offset },
    { audio_path: 'memo.wav' },
  ),
  ask_question_about_video: tool(
    'Watch a video',
    'Ask what a video shows.',
    { video_path: text, question: text, offset },
    { video_path: 'clip.webm', question: 'What is shown?' },
  ),
  execute_code: tool(
    'Run code',
    'Run python or javascript in the workspace, with no network and for at most 30 s, and see what it prints. Python can import numpy, pandas and openpyxl, unless a result says otherwise. JavaScript has readText(path), readBytes(path), writeFile(path, data) and listFiles().',
    { code: text, code_type: z.enum(['python', 'javascript']), offset },
    { code: 'print(6 * 7)', code_type: 'python' },
  ),
  execute_command: tool(
    'Run a command',
    'Run a shell command in the workspace, with no network and for at most 30 s.',
    { command: text, offset },
    { command: 'wc -l data.csv' },
  ),
};

export type ToolName = keyof typeof DECLARED;
export type Args<Name extends ToolName> = z.infer<(typeof DECLARED)[Name]['parameters']>;

export const TOOL_NAMES = Object.keys(DECLARED) as ToolName[];

const BROWSING = /^browser_(?:visit|get|scroll|back|forward|switch)/;

export const TOOLS: Tool[] = TOOL_NAMES.map((name) => ({
  ...(DECLARED[name] as Omit<Tool, 'name' | 'write'>),
  name,
  inView: /^browser_(?:click|type|select|enter)$/.test(name),
  oneLine: !/^(?:write_to|edit|execute)_/.test(name),
  mayBeBlank: ['content', 'new_content'],
  onlyLooks: () => READ_ONLY.includes(name) || BROWSING.test(name),
  write: (args) => `Action: ${name} ${JSON.stringify(args)}`,
}));

export const answerTool = defineTool({
  name: 'answer',
  label: 'Answer',
  oneLine: true,
  speaks: true,
  description: 'Give your final answer, which ends the task.',
  parameters: z.object({ answer: text }),
  sample: { answer: 'the answer alone' },
  write: ({ answer }) => `Answer: ${answer}`,
  inWords: true,
});

export const call = <Name extends ToolName>(name: Name, args: Args<Name>): Call => ({ tool: name, args });
export const answer = (words: string): Call => ({ tool: answerTool.name, args: { answer: words } });

/** The core set of tools, which suits small context windows. */
export const CORE: ToolName[] = [
  'browser_visit_page',
  'browser_click',
  'browser_type',
  'search_web',
  'fetch_url',
  'download_file',
  'list_files',
  'read_file',
  'extract_excel_content',
  'execute_code',
];

/** These tools change neither the workspace nor the browser, so they may run in parallel. */
export const READ_ONLY: string[] = [
  'search_web',
  'search_wiki',
  'fetch_url',
  'list_files',
  'read_file',
  'image_to_text',
  'ask_question_about_image',
  'audio2text',
  'ask_question_about_video',
] satisfies ToolName[];

export const needsWeb = (name: ToolName): boolean =>
  /^(?:browser_|search_|fetch_url|download_file)/.test(name);

/** What a call returns: text, or text with pictures for an agent that can see. */
export type Result = string | { text: string; images?: string[] };

export type Handlers<Name extends ToolName = ToolName> = {
  [Each in Name]: (args: Args<Each>) => Result | Promise<Result>;
};
