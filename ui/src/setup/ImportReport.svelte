<!-- What an import added, changed, removed and skipped, by row or page. -->
<script lang="ts">
  import Places from "../components/Places.svelte";
  import type { Imported } from "../lib/types";

  let { imported }: { imported: Imported } = $props();
  const kinds = { added: "Added", changed: "Changed", removed: "Removed" };
</script>

<section id="report" class="stack" aria-label="The last import">
  <h3>The last import{imported.unchanged ? `, which left ${imported.unchanged.toLocaleString()} unchanged` : ""}</h3>
  <Places name="Skipped" open rows={imported.skipped} />
  {#each Object.entries(kinds) as [kind, name] (kind)}
    {const rows = $derived(imported.changes.filter((change) => change.kind === kind).map(({ place, title }) => ({ place, reason: title })))}
    <Places {name} open={!imported.skipped.length} {rows} />
  {/each}
</section>

<style>
  section { border-top: 1px solid var(--line); margin-top: 8px; padding-top: 16px; }
</style>
