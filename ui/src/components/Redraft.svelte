<!-- Other ways to write the same answer. They are hidden once the text is the agent's own. -->
<script lang="ts">
  import type { Work } from "../lib/work.svelte";

  let { work, hasLarger }: { work: Work; hasLarger: boolean } = $props();
  const { decision, reply } = $derived(work.ticket);
  const isReworded = $derived(decision?.sentences.some((sentence) => sentence.kind === "reworded"));
</script>

{#if decision?.citations.length && reply === null && work.reply}
  <p class="row small quiet">
    Redraft
    <button disabled={work.live !== null} onclick={() => work.draft({ voice: isReworded ? "quote" : "own_words" })}>
      {isReworded ? "as quotations" : "in its own words"}
    </button>
    {#if hasLarger}
      or <button disabled={work.live !== null} onclick={() => work.draft({ larger: true })}>with the larger model</button>
    {/if}
  </p>
{/if}

<style>
  p { gap: 4px; margin-bottom: -8px; }
  button { color: var(--accent); font-weight: 500; }
</style>
