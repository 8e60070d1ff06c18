<script lang="ts">
  import { planFloor, type Cell } from './floor-plan.ts';
  import { iconOf } from './icons.ts';
  import { typeOf } from '../world/kinds.ts';
  import type { HouseholdScene, Spot } from '../scene.ts';

  interface Props {
    scene: HouseholdScene;
    spots: Spot[];
    isWanted(item: string): boolean;
    /** Present when a person may move. */
    goTo?: (spot: Spot) => void;
  }

  const { scene, spots, isWanted, goTo }: Props = $props();

  const MOST_DOTS = 6;

  const { columns, rows, places } = $derived(planFloor(spots.length));
  const centre = $derived({ column: (columns - 1) / 2, row: (rows - 1) / 2 });
  const trail: Cell[] = $derived([
    centre,
    ...scene.path.flatMap((name) => places[spots.findIndex((spot) => spot.name === name)]?.front ?? []),
  ]);
  const agent = $derived(trail.at(-1) ?? centre);

  const doorOf = ({ open }: Spot): string => (open === undefined ? '' : open ? ', open' : ', closed');
</script>

<div class="room" style:--columns={columns} style:--rows={rows} role="group" aria-label="Map of the room">
  <div class="floor"></div>
  <svg class="trail" viewBox="-0.5 -0.5 {columns} {rows}" preserveAspectRatio="none" aria-hidden="true">
    <polyline points={trail.map(({ column, row }) => `${column},${row}`).join(' ')} />
  </svg>
  {#each places as { wall }, index (index)}
    {const spot = $derived(spots[index] as Spot)}
    {const type = $derived(typeOf(spot.name))}
    {const items = $derived(spot.items?.toSorted((a, b) => Number(isWanted(b)) - Number(isWanted(a))))}
    <button
      class={{ here: spot.here, seen: items, goal: type === scene.goal.place }}
      style:grid-area="{wall.row + 1} / {wall.column + 1}"
      aria-disabled={!goTo}
      tabindex={goTo ? 0 : -1}
      title={spot.name + doorOf(spot)}
      onclick={() => goTo?.(spot)}
    >
      <svg viewBox="0 0 24 24" class={['icon', { shut: spot.open === false }]}><path d={iconOf(type)} /></svg>
      <span class="unseen">{spot.here ? 'At' : 'Go to'}</span>
      <span class="name">{type}</span>
      <strong>{spot.name.slice(type.length)}</strong>
      <span class="unseen">{doorOf(spot)}</span>
      <span class="dots">
        {#each items?.slice(0, MOST_DOTS) ?? [] as item (item)}<i class={{ wanted: isWanted(item) }}
          ></i>{/each}
      </span>
    </button>
  {/each}
  <div class="agent" style:--column={agent.column} style:--row={agent.row}>
    <svg viewBox="0 0 24 24" role="img" aria-label="The agent">
      <circle cx="12" cy="12" r="12" />
      <path d="M9 8a3 3 0 1 0 6 0 3 3 0 1 0-6 0M6 18a6 5.5 0 0 1 12 0z" />
    </svg>
    {#if scene.held}
      <span
        class={['badge', isWanted(scene.held) ? 'warn' : 'accent', { left: agent.column > centre.column }]}
      >
        <span class="unseen">Holding</span>
        {scene.held}
      </span>
    {/if}
  </div>
</div>

<style>
  .room {
    container-type: inline-size;
    position: relative;
    display: grid;
    flex: none;
    grid-template: repeat(var(--rows), minmax(2.9rem, 1fr)) / repeat(var(--columns), minmax(0, 1fr));
    min-height: min(100dvh - 28rem, 70vw);
    border: 3px solid var(--field-line);
    border-radius: calc(var(--radius) + 3px);
    background: var(--sunken);
  }
  .floor {
    grid-area: 2 / 2 / -2 / -2;
    margin: 0.3rem;
    border-radius: var(--radius);
    background: repeating-linear-gradient(transparent 0 1.3rem, var(--line) 0 calc(1.3rem + 1px)) var(--page);
  }
  .trail {
    position: absolute;
    width: 100%;
    height: 100%;
    pointer-events: none;
  }
  polyline {
    fill: none;
    stroke: var(--accent);
    stroke-width: 2.5;
    stroke-dasharray: 1 6;
    stroke-linecap: round;
    vector-effect: non-scaling-stroke;
  }
  button {
    position: relative;
    flex-flow: row wrap;
    align-content: center;
    gap: 0 0.1em;
    min-width: 0;
    margin: 2px;
    padding: 0;
    overflow: hidden;
    border: 1px dashed var(--field-line);
    background: none;
    color: var(--muted);
    font-size: clamp(0.75rem, 15cqi / var(--columns), 1rem);
    line-height: 1.2;
  }
  button[aria-disabled='true'] {
    cursor: default;
  }
  .seen {
    border-style: solid;
    background: var(--surface);
    color: var(--text);
  }
  .goal {
    border: 2px solid var(--warn);
  }
  .here,
  button:not([aria-disabled='true']):hover {
    background: var(--accent-soft);
    color: var(--accent);
  }
  strong {
    font-size: 1.15em;
  }
  .icon {
    width: min(2em, 46%);
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .shut {
    fill: color-mix(in srgb, currentColor 28%, transparent);
  }
  .name {
    order: 1;
    width: 100%;
    overflow: hidden;
    letter-spacing: -0.04em;
    text-overflow: ellipsis;
  }
  .dots {
    display: flex;
    order: 2;
    align-items: center;
    gap: 1px;
    height: 0.7em;
  }
  i {
    width: 0.38em;
    aspect-ratio: 1;
    border-radius: 50%;
    background: var(--field-line);
  }
  .wanted {
    width: 0.62em;
    background: var(--warn);
  }
  .agent {
    position: absolute;
    top: calc((var(--row) + 0.5) / var(--rows) * 100%);
    left: calc((var(--column) + 0.5) / var(--columns) * 100%);
    display: flex;
    align-items: center;
    width: clamp(1.6rem, 6.5cqi, 3rem);
    translate: -50% -50%;
    pointer-events: none;
  }
  circle {
    fill: var(--accent);
  }
  .agent path {
    fill: var(--on-accent);
  }
  .badge {
    position: absolute;
    left: 105%;
    border: 1px solid;
    font-size: clamp(0.78rem, 2.6cqi, 1.1rem);
  }
  .left {
    right: 105%;
    left: auto;
  }
  @media (prefers-reduced-motion: no-preference) {
    .agent {
      transition:
        top 0.5s,
        left 0.5s;
    }
  }
</style>
