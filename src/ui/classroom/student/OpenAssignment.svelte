<script lang="ts">
  import { unpackAssignment, type Assignment } from '../../../classroom/assignment.ts';
  import { hashOf } from '../../../classroom/work.ts';
  import Problem from '../../parts/Problem.svelte';
  import Heading from '../Heading.svelte';
  import AssignmentPage from './AssignmentPage.svelte';

  const { parts }: { parts: string[] } = $props();

  const token = $derived(parts[0] ?? '');

  async function open(): Promise<{ assignment: Assignment; id: string }> {
    const assignment = await unpackAssignment(token);
    return { assignment, id: await hashOf(assignment) };
  }
</script>

{#await open() then opened}
  <AssignmentPage {...opened} {token} />
{:catch error}
  <Heading title="This assignment cannot be opened" />
  <Problem {error} />
{/await}
