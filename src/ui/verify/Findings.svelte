<script lang="ts">
  import { count } from '../../lib/words.ts';
  import { caveatsOf } from '../../report/verification.ts';
  import type { Verification } from '../../store/verification.ts';
  import { href } from '../routes.ts';

  /** What replay has to say against one run. With the `id` of a stored run, its episodes are links. */
  const { verification, name, id }: { verification: Verification; name?: string; id?: string } = $props();

  const LISTED = 8;
  let all = $state(false);

  const doubts = $derived(verification.doubts ?? []);
  const caveats = $derived(caveatsOf(verification));
  const isCut = $derived(doubts.length > LISTED || doubts.some(({ episodes }) => episodes.length > LISTED));
  const some = <T,>(items: T[]): T[] => (all ? items : items.slice(0, LISTED));
</script>

{#if doubts.length + caveats.length > 0}
  <div class="findings stack tight">
    {#if name}<h3>{name}</h3>{/if}
    {#each some(doubts) as { verdict, why, episodes }, index (index)}
      <p>
        <span class={['badge', verdict === 'changed' ? 'bad' : 'warn']}>{episodes.length} {verdict}</span>
        {why}
        <span class="places hint">
          {#each some(episodes) as place, at (at)}
            {const label = $derived(
              `${place.pack} ${place.task}${place.trial ? `, trial ${place.trial + 1}` : ''}`,
            )}
            {#if id}<a href={href.episode(id, place)}>{label}</a>{:else}<span>{label}</span>{/if}
          {/each}
        </span>
      </p>
    {/each}
    {#if isCut && !all}
      <div>
        <button class="quiet" onclick={() => (all = true)}>
          Show all {count(verification.changed + verification.unverifiable, 'episode')}
        </button>
      </div>
    {/if}
    {#each caveats as caveat (caveat)}<p class="hint">{caveat}</p>{/each}
  </div>
{/if}

<style>
  .findings {
    overflow-wrap: anywhere;
  }
  .places {
    display: flex;
    flex-wrap: wrap;
    column-gap: 1rem;
  }
  .places > * {
    padding-block: 0.25rem;
  }
</style>
