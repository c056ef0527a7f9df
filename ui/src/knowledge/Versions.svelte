<!-- An entry's earlier versions, any of which can be taken up again. -->
<script lang="ts">
  import { moment } from "../lib/time";
  import type { Entry, Version } from "../lib/types";

  let { versions, use }: { versions: Version[]; use: ((entry: Entry) => void) | null } = $props();
</script>

<section id="versions" class="stack" aria-label="Earlier versions">
  <h2>Earlier versions</h2>
  {#each versions as { version, entry, until } (version)}
    <details>
      <summary class="quiet">{until ? `Until ${moment(until)}` : "Now"}</summary>
      <div class="card stack">
        <strong>{entry.question}{entry.internal ? " (internal)" : ""}</strong>
        <p class="verbatim">{entry.answer}</p>
        {#if entry.examples.length}<p class="small quiet">{entry.examples.join(" · ")}</p>{/if}
        {#if use}<p><button class="button" onclick={() => use(entry)}>Put it in the editor</button></p>{/if}
      </div>
    </details>
  {/each}
</section>

<style>
  details { font-size: var(--dense); }
  .card { margin-top: 8px; }
</style>
