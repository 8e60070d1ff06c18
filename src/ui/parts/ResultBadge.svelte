<script lang="ts">
  import type { Result } from '../../core/episode.ts';
  import { judge } from '../judge.ts';

  const { result }: { result: Pick<Result, 'score' | 'status'> } = $props();
  const { word, tone } = $derived(judge(result));
</script>

<span class="badge {tone}">{word}</span>
