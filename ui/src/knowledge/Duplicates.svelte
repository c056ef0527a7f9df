<!-- Pairs of entries that say nearly the same. -->
<script lang="ts">
  import { api, asError } from "../lib/api";
  import { counted, percent } from "../lib/words";
  import { app } from "../state/app.svelte";
  import { knowledge } from "../state/knowledge.svelte";
</script>

<header>
  <h1>Near-duplicates</h1>
  <p class="quiet">Two entries that say nearly the same make a draft less sure of either. Keep one, or make their difference plain.</p>
</header>
<ul id="duplicates">
  {#await api.duplicates()}
    <li class="card quiet">Comparing the entries…</li>
  {:then pairs}
    {#each pairs as { entries, likeness }, n (n)}
      <li class="pair">
        {#each entries as { id, title, uses } (id)}
          <div class="verbatim"><button class="link" onclick={() => knowledge.open(id).catch(app.complain)}>{title}</button><p class="small quiet">Used in {counted(uses, "reply", "replies")}</p></div>
        {/each}
        <span class="quiet small figure">{percent(likeness)} alike</span>
      </li>
    {:else}
      <li class="card quiet">No two entries say the same.</li>
    {/each}
  {:catch thrown}
    <li class="card error">{asError(thrown).message}</li>
  {/await}
</ul>

<style>
  .pair { align-items: baseline; border-top: 1px solid var(--line); display: grid; gap: 16px; grid-template-columns: 1fr 1fr 72px; padding: 8px 0; }
</style>
