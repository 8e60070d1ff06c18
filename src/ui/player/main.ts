import { mount } from 'svelte';
import Player from './Player.svelte';
import '../theme.css';
import '../layout.css';

/** The page that other sites may frame. Nothing that it imports may reach storage or a key. */

const theme = new URLSearchParams(location.search).get('theme');
if (theme) document.documentElement.dataset.theme = theme;

document.querySelector('#loading')?.remove();
mount(Player, { target: document.body });
