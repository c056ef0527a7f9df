<!-- A lane's icon and word, in its colour. -->
<script lang="ts">
  import { queues } from "../lib/lanes";
  import type { Queue } from "../lib/types";

  let { lane, size = 14 }: { lane: Queue; size?: number } = $props();
  const { word, colour, icon: Icon } = $derived(queues[lane]);
</script>

<span style:color={colour}><Icon {size} />{word}</span>

<style>
  span { align-items: center; display: inline-flex; font-weight: 600; gap: 4px; white-space: nowrap; }
</style>
