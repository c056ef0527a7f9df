<!-- The entries that search found. The open one shows its text, with the reply's quotations marked. -->
<script lang="ts">
  import Lock from "@lucide/svelte/icons/lock";
  import { api, asError } from "../lib/api";
  import { markQuotes } from "../lib/marks";
  import type { Work } from "../lib/work.svelte";

  let { work }: { work: Work } = $props();
  let picked = $state<string | null>(null);
  const decision = $derived(work.live ? null : work.ticket.decision);
  const open = $derived(picked ?? decision?.citations[0] ?? work.candidates[0]?.entry);
  const quotes = $derived((work.proofread?.sentences ?? []).filter((sentence) => sentence.source === open && sentence.kind === "quoted"));

  /** Runs again when the number of quotations changes. */
  const showFirstQuote = (count: number) => (text: HTMLElement) => {
    if (count) text.scrollTop = (text.querySelector("mark")?.offsetTop ?? 0) - 8;
  };
</script>

<aside class="stack" aria-label="Sources">
  <h2>Sources</h2>
  {#each work.candidates as { entry, title, internal } (entry)}
    <article class={{ open: entry === open }}>
      <button class="row" aria-expanded={entry === open} onclick={() => (picked = entry === open ? "" : entry)}>
        {title}
        {#if internal}<span class="tag row push"><Lock size={12} />Internal</span>
        {:else if work.proofread?.sentences.some((sentence) => sentence.source === entry)}<span class="tag cited push">Cited</span>{/if}
      </button>
      {#if entry === open}
        {#await api.sourceText(entry) then source}
          <p class="text verbatim" {@attach showFirstQuote(quotes.length)}>
            {#each markQuotes(source?.text ?? "This entry has been removed.", quotes.map((quote) => quote.text)) as part, n (n)}
              {#if part.quoted}<mark>{part.text}</mark>{:else}{part.text}{/if}
            {/each}
          </p>
        {:catch thrown}
          <p class="text error">{asError(thrown).message}</p>
        {/await}
      {/if}
    </article>
  {:else}
    <p class="small quiet">{work.live ? "Searching the FAQ…" : "This reply draws on no entry."}</p>
  {/each}
  {#if decision}
    <details class="small quiet">
      <summary>Why? Decided in {((decision.timings_ms.total ?? 0) / 1000).toFixed(1)} s</summary>
      <table>
        <tbody>
          {#each decision.steps as { step, verdict } (step)}
            <tr><th>{step}</th><td>{verdict}</td><td class="time">{decision.timings_ms[step]} ms</td></tr>
          {/each}
        </tbody>
      </table>
    </details>
  {/if}
</aside>

<style>
  aside { background: var(--side); border-left: 1px solid var(--line); font-size: 13px; overflow-y: auto; padding: 24px 16px 16px; }
  article { border: 1px solid var(--line); border-radius: 8px; }
  article.open { background: var(--page); }
  button { align-items: baseline; font-weight: 500; padding: 8px 12px; width: 100%; }
  .tag { color: var(--warn); flex: none; font-size: var(--small); gap: 4px; }
  .cited { color: var(--accent); }
  .text { color: var(--quiet); max-height: 44vh; overflow-y: auto; padding: 0 12px 12px; position: relative; }
  mark { background: color-mix(in srgb, var(--accent) 12%, transparent); border-radius: 2px; color: var(--text); }
  details { margin-top: 8px; }
  summary { cursor: pointer; }
  table { width: 100%; }
  th { font-weight: 500; text-align: left; text-transform: capitalize; }
  th, td { padding: 4px 4px 0 0; vertical-align: top; }
  td { overflow-wrap: anywhere; }
  .time { font-variant-numeric: tabular-nums; text-align: right; white-space: nowrap; }
</style>
