<script lang="ts">
  import type { TableSpec } from '../../report/table.ts';
  import type { Part } from '../../report/versions.ts';

  /** The one table of results, with its verdict, its chart, and the ways to share and verify it. */
  interface Props {
    spec: TableSpec;
    /** The runs of each row. */
    groups: Part[][];
    /** Whether more results are on their way. */
    active?: boolean;
    /** False if the runs are not in this browser's storage. Nothing then links to them, shares or verifies them. */
    stored?: boolean;
  }

  const { spec, groups, active = false, stored = true }: Props = $props();
</script>

<p>{spec.title} {groups.length} {active} {stored}</p>
