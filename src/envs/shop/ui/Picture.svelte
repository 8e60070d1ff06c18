<script lang="ts" module>
  import {
    mdiBagPersonal,
    mdiBagSuitcase,
    mdiBed,
    mdiBlender,
    mdiBookshelf,
    mdiBottleSoda,
    mdiBottleTonic,
    mdiCamera,
    mdiChairRolling,
    mdiCoffee,
    mdiCookie,
    mdiCurtains,
    mdiDeskLamp,
    mdiFan,
    mdiFoodApple,
    mdiHairDryer,
    mdiHandWash,
    mdiHanger,
    mdiHeadphones,
    mdiKettle,
    mdiKeyboard,
    mdiLipstick,
    mdiLotion,
    mdiMonitor,
    mdiMouse,
    mdiPackageVariantClosed,
    mdiPeanut,
    mdiPowerPlug,
    mdiProjector,
    mdiRacingHelmet,
    mdiRouterWireless,
    mdiRug,
    mdiShoeFormal,
    mdiShoeSneaker,
    mdiSofa,
    mdiSpeaker,
    mdiTableFurniture,
    mdiTea,
    mdiTent,
    mdiToaster,
    mdiToothbrushElectric,
    mdiTshirtCrew,
    mdiYoga,
  } from '@mdi/js';

  /** By the last word of a product's type, or else by its category. A product's own images are never loaded. */
  const ICONS = new Map(
    Object.entries({
      backpack: mdiBagPersonal,
      beans: mdiCoffee,
      beauty: mdiLipstick,
      blender: mdiBlender,
      bookshelf: mdiBookshelf,
      boots: mdiShoeSneaker,
      bottle: mdiBottleSoda,
      camera: mdiCamera,
      chair: mdiChairRolling,
      comforter: mdiBed,
      cookies: mdiCookie,
      curtains: mdiCurtains,
      dryer: mdiHairDryer,
      electronics: mdiPowerPlug,
      fan: mdiFan,
      fashion: mdiHanger,
      garden: mdiSofa,
      grocery: mdiFoodApple,
      headphones: mdiHeadphones,
      helmet: mdiRacingHelmet,
      kettle: mdiKettle,
      keyboard: mdiKeyboard,
      lamp: mdiDeskLamp,
      loafers: mdiShoeFormal,
      lotion: mdiLotion,
      mat: mdiYoga,
      monitor: mdiMonitor,
      mouse: mdiMouse,
      peanuts: mdiPeanut,
      projector: mdiProjector,
      router: mdiRouterWireless,
      rug: mdiRug,
      shampoo: mdiBottleTonic,
      shirt: mdiTshirtCrew,
      shoes: mdiShoeSneaker,
      soap: mdiHandWash,
      sofa: mdiSofa,
      speaker: mdiSpeaker,
      suitcase: mdiBagSuitcase,
      table: mdiTableFurniture,
      tea: mdiTea,
      tent: mdiTent,
      toaster: mdiToaster,
      toothbrush: mdiToothbrushElectric,
    }),
  );
</script>

<script lang="ts">
  import type { Listing } from '../world/pages.ts';
  import { paintOf } from './colour.ts';

  /** `chosen` are the options that have been picked. */
  const { listing, chosen = [] }: { listing: Listing; chosen?: string[] } = $props();

  const icon = $derived(
    ICONS.get(listing.query.split(' ').at(-1) ?? '') ??
      ICONS.get(listing.category) ??
      mdiPackageVariantClosed,
  );
</script>

<svg viewBox="-6 -6 36 36" aria-hidden="true" style:--paint={paintOf(listing.name, chosen)}>
  <path d={icon} />
</svg>

<style>
  svg {
    display: block;
    width: 100%;
    border-radius: var(--radius);
    background: light-dark(#eceeeb, #495255);
    fill: var(--paint, transparent);
    stroke: light-dark(#57615f, #d5dcda);
    stroke-width: 0.45;
    stroke-linejoin: round;
  }
</style>
