<!-- The entries that search found. The open one shows its text, and any other is one key away. -->
<script lang="ts">
  import Lock from "@lucide/svelte/icons/lock";
  import Search from "@lucide/svelte/icons/search";
  import CommandButton from "../components/CommandButton.svelte";
  import { keepFocus } from "../lib/keys";
  import type { Work } from "../state/work.svelte";
  import Source from "./Source.svelte";

  let { work }: { work: Work } = $props();
  const entries = $derived([...new Set([...work.candidates.map(({ entry }) => entry), ...work.view.ticket.inserted])]);
  const main = $derived((work.isDrafting ? work.asked : work.decision?.citations[0]) ?? entries[0]);
  /** The entry that the agent unfolded, until the ticket or its source changes. */
  let unfolded = $derived(work && main);
  const open = $derived(work.pointed?.basis?.source ?? unfolded);
</script>

<aside aria-label="Evidence">
  <header class="row">
    <h2>Evidence</h2>
    <span class="push row"><CommandButton id="why" plain /><CommandButton id="faq" icon={Search} /></span>
  </header>
  <div class="stack entries">
    {#each entries as entry, n (`${work.key} ${entry}`)}
      {const candidate = $derived(work.candidates[n])}
      {const isCited = $derived(work.sentences.some(({ source }) => source === entry))}
      <article class={{ open: entry === open }}>
        <button class="row title" aria-expanded={entry === open} onmousedown={keepFocus} onclick={() => ([unfolded, work.pointed] = [entry === open ? "" : entry, null])}>
          {#if candidate && !candidate.internal && n < 9}<kbd>{n + 1}</kbd>{/if}
          <span>{candidate?.title ?? "Inserted by you"}</span>
          {#if candidate?.internal}<span class="row push tag internal"><Lock size={12} />Internal</span>
          {:else if isCited}<span class="push tag">Cited</span>{/if}
        </button>
        {#if entry === open}
          <Source {work} {entry} showsTitle={!candidate} />
          {#if !isCited && !work.isDrafting}<p class="use"><CommandButton id="source-{n}" label="Answer from this" /></p>{/if}
        {/if}
      </article>
    {:else}
      <p class="quiet">{work.isDrafting ? "Searching the FAQ…" : "This reply draws on no entry. Press F to search the FAQ."}</p>
    {/each}
    {#if work.candidates.length > 1 && !work.isDone}<p class="small quiet">Wrong source? Press another's number, or F to search.</p>{/if}
    <div><CommandButton id="propose" plain /></div>
  </div>
</aside>

<style>
  aside { background: var(--side); border-left: 1px solid var(--line); display: flex; flex-direction: column; font-size: var(--dense); }
  header { border-bottom: 1px solid var(--line); flex: none; height: 48px; padding: 0 8px 0 16px; }
  header .row { gap: 0; }
  .entries { gap: 4px; overflow-y: auto; padding: 8px; }
  .entries > p { padding: 8px; }
  article { border: 1px solid transparent; border-radius: 8px; }
  article.open { background: var(--page); border-color: var(--line); }
  .title { align-items: baseline; font-weight: 500; overflow-wrap: anywhere; padding: 8px; width: 100%; }
  article:not(.open) .title:hover { background: var(--rail); }
  .tag { color: var(--good); flex: none; font-size: var(--small); gap: 4px; }
  .internal { color: var(--warn); }
  .use:has(:global(button)) { padding: 0 8px 8px; }
</style>
