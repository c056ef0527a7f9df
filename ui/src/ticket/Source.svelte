<!-- An entry's text, with the words that the reply rests on marked. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { api, asError } from "../lib/api";
  import { cutSource } from "../lib/marks";
  import type { Work } from "../state/work.svelte";

  let { work, entry, showsTitle }: { work: Work; entry: string; showsTitle: boolean } = $props();
  const sentences = $derived(work.sentences.filter(({ basis }) => basis?.source === entry));
  /** The entry may have changed whenever the ticket's draft has, or has gone stale. */
  const moment = $derived(JSON.stringify([work.id, work.view.is_stale, work.isApproved, work.decision?.timings_ms]));
  const loaded = $derived((void moment, api.sourceText(untrack(() => work.id), entry)));
  const isMarked = $derived(sentences.length > 0);

  /** Runs again when the first marks come, and when another sentence is pointed at. */
  function follow(text: HTMLElement) {
    const mark = isMarked ? text.querySelector<HTMLElement>(work.pointed ? "mark.pointed" : "mark") : null;
    if (!mark || (!work.pointed && text.scrollTop > 0)) return;
    const isHidden = mark.offsetTop < text.scrollTop || mark.offsetTop + mark.offsetHeight > text.scrollTop + text.clientHeight;
    if (isHidden) text.scrollTop = mark.offsetTop - 24;
  }
</script>

{#await loaded then source}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <div class="text" role="group" aria-label="The entry's text" tabindex="0" {@attach follow}>
    {#if source?.is_superseded}<p class="small past">As it read when you copied the reply. It has changed since.</p>{/if}
    {#if source && showsTitle}<strong>{source.title}</strong>{/if}
    <p class="verbatim">
      {#each cutSource(source?.text ?? "This entry has been removed.", sentences) as part, n (n)}
        {#if part.sentences.length}
          <mark class={{ pointed: work.pointed && part.sentences.includes(work.pointed), denied: part.sentences.some(({ mark }) => mark === "contradicts") }}>{part.text}</mark>
        {:else}{part.text}{/if}
      {/each}
    </p>
    {#if source?.url}<p class="small verbatim address">{source.url}</p>{/if}
  </div>
{:catch thrown}
  <p class="text error">{asError(thrown).message}</p>
{/await}

<style>
  .text { color: var(--quiet); max-height: 48vh; overflow-y: auto; padding: 0 8px 8px; position: relative; }
  .past { color: var(--warn); margin-bottom: 4px; }
  .address { margin-top: 8px; }
  mark { background: color-mix(in srgb, var(--good) 8%, var(--page)); border-radius: 2px; color: var(--text); }
  .pointed { background: var(--pointed); }
  .denied { box-shadow: 0 1px var(--bad); }
</style>
