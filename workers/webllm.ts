import { expose } from 'comlink';
import { WebLlmHost } from '../src/models/page/webllm-host.ts';

expose(new WebLlmHost());
