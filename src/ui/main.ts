import { mount } from 'svelte';
import App from './App.svelte';
import './theme.css';
import './layout.css';

mount(App, { target: document.body });

/** Leaves the first seconds of a visit to the demo. */
const OFFLINE_DELAY_MS = 3000;

if ('tellLauncher' in globalThis) void import('./launched.ts');
// The page works without it, and "Prepare for class" says what is wrong.
else
  setTimeout(
    () => import('../offline/app-cache.ts').then(({ startOffline }) => startOffline()).catch(() => undefined),
    OFFLINE_DELAY_MS,
  );
