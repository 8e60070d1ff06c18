import { expose } from 'comlink';
import { WorkspaceShell } from '../src/common/code/workspace-shell.ts';

expose(new WorkspaceShell());
