<script lang="ts">
  import { BOARDS } from '../../choices.ts';
  import type { StateOf } from '../../data.ts';
  import Link from '../Link.svelte';
  import Shell from '../Shell.svelte';
  import Table from '../Table.svelte';
  import { visit } from '../visit.svelte.ts';
  import NewThread from './NewThread.svelte';
  import Thread from './Thread.svelte';

  /** The front page lists the `latest` threads. The others are only on their boards. */
  const { data, latest = 5 }: { data: StateOf<'forum'>; latest?: number } = $props();

  const { page, key } = $derived(visit.place);
  const threads = $derived(Object.entries(data.threads));
  const listed = $derived(key ? threads.filter(([, { board }]) => board === key) : threads.slice(0, latest));
</script>

<Shell
  name="Commons"
  menu={[
    ['Latest', ''],
    ...BOARDS.map((board): [string, string, string] => [board, 'board', board]),
    ['New thread', 'new'],
  ]}
>
  {#if page === 'thread' && data.threads[key]}
    <Thread title={key} thread={data.threads[key]} members={data.members} />
  {:else if page === 'new'}
    <NewThread {data} />
  {:else}
    <h1>{key || 'Latest threads'}</h1>
    <Table columns={['', 'Votes', 'Thread', 'Started by', 'Replies']} rows={listed}>
      {#snippet cells(title, thread)}
        <td class="slim">
          <button
            class="vote"
            aria-label="Upvote {title}"
            aria-pressed={thread.upvoted}
            onclick={() => (thread.upvoted = !thread.upvoted)}
          ></button>
        </td>
        <td class="slim"><b>{thread.votes + Number(thread.upvoted)}</b></td>
        <td>
          <Link text={title} page="thread" key={title} />
          {#if thread.locked}<span class="chip off">locked</span>{/if}
        </td>
        <td>{thread.author}</td>
        <td class="muted slim">{thread.replies.length}</td>
      {/snippet}
    </Table>
    {#each data.posted.filter(({ board }) => !key || board === key) as { title, body }, index (index)}
      <article class="panel"><span><b>{title}</b> (yours, waiting for a moderator): {body}</span></article>
    {/each}
  {/if}
</Shell>
