import { parseJson } from '../core/json.ts';
import { splitReasoning, type Message, type ToolCall } from '../core/message.ts';
import type { FunctionDeclaration, JsonSchema } from '../core/model.ts';
import { findJsonCalls } from '../core/protocols/json-calls.ts';
import type { Connection } from './backend.ts';
import { argumentsObject, callId, jsonObject } from './chat-format.ts';

type Written = Omit<ToolCall, 'id'>;

const NOTE = 'This model has no function calling here, so the tools were described in the prompt.';
/** The `native` of a reply whose text already holds its calls. */
const IN_TEXT = 'calls-in-text';
const CALL_BLOCK = /<tool_call>(.*?)(?=<\/?tool_call>|$)/gs;
const JSON_NAME = /"name"\s*:\s*"([^"]*)"/;
const XML_NAME = /<function=([^>]*)>/;
const XML_PARAMETER = /<parameter=([^>]*)>\n?(.*?)\n?<\/parameter>/gs;

function describe(tools: FunctionDeclaration[]): string {
  return [
    'You can call these tools.',
    ...tools.map((tool) => JSON.stringify(tool)),
    'Write each call in this form, then stop and wait for the results.',
    '<tool_call>\n{"name": "the tool\'s name", "arguments": {"a parameter": "its value"}}\n</tool_call>',
  ].join('\n');
}

function plain({ role, content, images, calls = [], native }: Message): Message {
  if (role === 'tool')
    return { role: 'user', content: `<tool_response>\n${content}\n</tool_response>`, images };
  if (native === IN_TEXT || calls.length === 0) return { role, content, images };
  const blocks = calls.map((call) => {
    return `<tool_call>\n${JSON.stringify({ name: call.name, arguments: argumentsObject(call) })}\n</tool_call>`;
  });
  return { role, content: [content, ...blocks].join('\n').trim() };
}

/** The conversation as plain turns. A turn's results become one message, which keeps a prompt cache valid. */
function withoutTools(messages: Message[], tools: FunctionDeclaration[]): Message[] {
  const turns: Message[] = [];
  const description: Message = { role: 'system', content: describe(tools) };
  for (const message of messages
    .map(plain)
    .toSpliced(messages[0]?.role === 'system' ? 1 : 0, 0, description)) {
    const last = turns.at(-1);
    if (last?.role === message.role) {
      last.content += `\n\n${message.content}`;
      last.images = [...(last.images ?? []), ...(message.images ?? [])];
    } else {
      turns.push(message);
    }
  }
  return turns;
}

/** Some models are trained to write a call as tags, and do so whatever the prompt shows. */
function readTagged(name: string, block: string, tools: FunctionDeclaration[]): Written {
  const declared = tools.find((tool) => tool.name === name)?.parameters.properties;
  const entries = [...block.matchAll(XML_PARAMETER)].map(([, parameter = '', text = '']) => {
    const isText = (declared as Record<string, JsonSchema> | undefined)?.[parameter]?.type === 'string';
    return [parameter, isText ? text : (parseJson(text) ?? text)];
  });
  return { name, arguments: JSON.stringify(Object.fromEntries(entries)) };
}

function readJson(text: string, tools: Pick<FunctionDeclaration, 'name'>[]): Written[] {
  return findJsonCalls(text, tools).map(({ tool, args }) => ({
    name: tool,
    arguments: JSON.stringify(args) ?? text,
  }));
}

/** As with function calling, a call to an unknown tool or with broken arguments is still a call. */
function readBlock(block: string, tools: FunctionDeclaration[]): Written[] {
  const tagged = XML_NAME.exec(block)?.[1];
  if (tagged) return [readTagged(tagged, block, tools)];
  const stated = jsonObject.safeParse(parseJson(block)).data?.name;
  const name = typeof stated === 'string' ? stated : JSON_NAME.exec(block)?.[1];
  if (!name) return [];
  const calls = readJson(block, [...tools, { name }]);
  return calls.length > 0 ? calls : [{ name, arguments: block.trim() }];
}

/** Gives function calling to a model whose back end lacks it, and says so in the run. */
export function withPromptedTools(connection: Connection): Connection {
  let used = false;
  return {
    concurrency: connection.concurrency,
    close: () => connection.close(),
    info() {
      const info = connection.info();
      return used ? { ...info, notes: [...(info.notes ?? []), NOTE] } : info;
    },
    async reply({ tools, ...request }) {
      if (!tools?.length) return connection.reply(request);
      used = true;
      const reply = await connection.reply({ ...request, messages: withoutTools(request.messages, tools) });
      const { answer } = splitReasoning(reply);
      const blocks = [...answer.matchAll(CALL_BLOCK)].flatMap(([, block = '']) => readBlock(block, tools));
      const written = blocks.length > 0 ? blocks : readJson(answer, tools);
      const calls = written.map((call, index) => ({ id: callId(request, index), ...call }));
      const parameters = { ...reply.parameters, tools: 'in the prompt' };
      return { ...reply, parameters, ...(calls.length > 0 ? { calls, native: IN_TEXT } : {}) };
    },
  };
}
