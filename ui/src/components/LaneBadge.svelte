<script lang="ts">
  import { lanes } from "../lib/lanes";
  import type { Lane } from "../lib/types";

  let { lane, size = 14 }: { lane: Lane; size?: number } = $props();
  const look = $derived(lanes[lane]);
</script>

<span class="row" style:color={look.colour}><look.icon {size} />{look.word}</span>

<style>
  span { font-weight: 600; gap: 4px; }
</style>
