<!-- Rows, pages or files, each with a word on it. With none, it shows nothing. -->
<script lang="ts">
  import type { Skipped } from "../lib/types";

  let { name, rows, open = false }: { name: string; rows: Skipped[]; open?: boolean } = $props();
  const MOST_SHOWN = 200;
</script>

{#if rows.length}
  <details {open}>
    <summary>{name} <span class="quiet">{rows.length.toLocaleString()}</span></summary>
    <ul class="small verbatim">
      {#each rows.slice(0, MOST_SHOWN) as { place, reason }, n (n)}<li><span class="quiet">{place}:</span> {reason}</li>{/each}
      {#if rows.length > MOST_SHOWN}<li class="quiet">and {(rows.length - MOST_SHOWN).toLocaleString()} more</li>{/if}
    </ul>
  </details>
{/if}

<style>
  ul { display: grid; }
  li { padding-top: 4px; }
</style>
