import { mount } from 'svelte';
import { configureDownloads } from '../packs/download-rules.ts';
import App from './App.svelte';
import { dropDoublePresses } from './double-press.ts';
import { isFramedByStranger, refuseFrame } from './framed.ts';
import { recall } from './preferences.ts';
import './theme.css';
import './layout.css';

/** The service worker starts after this delay, so that the demo loads first. */
const OFFLINE_DELAY_MS = 3000;

function start(): void {
  configureDownloads({
    get mirror() {
      const saved = recall('mirror');
      return typeof saved === 'string' && URL.canParse(saved) ? saved : undefined;
    },
  });
  // Nobody looks at the launcher's page, and drawing a long run would cost it much memory.
  if ('tellLauncher' in globalThis) return void import('./launched.ts');

  dropDoublePresses();
  mount(App, { target: document.body });
  // A failure is ignored here, because the page works without a service worker, and "Prepare for class" reports the
  // cause.
  setTimeout(
    () => import('../offline/app-cache.ts').then(({ startOffline }) => startOffline()).catch(() => undefined),
    OFFLINE_DELAY_MS,
  );
}

document.getElementById('loading')?.remove();
if (isFramedByStranger()) refuseFrame();
else start();
