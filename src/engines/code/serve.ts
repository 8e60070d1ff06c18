import { messageOf } from '../../core/errors.ts';
import { changesBetween, withChanges, type Changes, type Files } from '../files/workspace.ts';
import { fixClock } from './clock.ts';
import { MAX_OUTPUT_LENGTH, type Ending, type Order, type Report, type Stream } from './messages.ts';
import { makeRepeatable } from './repeatable.ts';

export type Write = (stream: Stream, text: string) => void;

/** The interpreter of one language, inside the sandbox's worker. */
export interface Engine {
  load(assets: Files, imports: string[]): Promise<void>;
  change(changes: Changes): void;
  run(code: string): Promise<Ending>;
  files(): Files;
}

/** Answers the page's orders, over the port that the frame hands in. */
export function serve(createEngine: (write: Write) => Engine): void {
  onmessage = ({ ports: [port] }) => {
    onmessage = null;
    fixClock();
    const report = (message: Report): void => port?.postMessage(message);
    let written = { stdout: 0, stderr: 0 };
    let files: Files = new Map();

    const write: Write = (stream, all) => {
      // One character past the limit tells the page that there was more.
      const text = all.slice(0, MAX_OUTPUT_LENGTH + 1 - written[stream]);
      written[stream] += text.length;
      if (text) report({ kind: 'output', stream, text });
    };
    const engine = createEngine(write);

    async function obey(order: Order): Promise<Ending & { changes: Changes }> {
      makeRepeatable(order.seed, order.call);
      if (order.kind === 'load') {
        await engine.load(order.assets, order.imports);
        return { status: 'ok', value: '', changes: new Map() };
      }
      engine.change(order.changes);
      const before = withChanges(files, order.changes);
      const { status, value } = await engine.run(order.code);
      files = status === 'crashed' ? before : engine.files();
      return { status, value: value.slice(0, MAX_OUTPUT_LENGTH + 1), changes: changesBetween(before, files) };
    }

    port?.addEventListener('message', async ({ data }: MessageEvent<Order>) => {
      written = { stdout: 0, stderr: 0 };
      try {
        report({ kind: 'done', ...(await obey(data)) });
      } catch (error) {
        write('stderr', `${messageOf(error)}\n`);
        report({ kind: 'done', status: 'crashed', value: '', changes: new Map() });
      }
    });
    port?.start();
  };
}
