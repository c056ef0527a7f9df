<!-- What has been said, the latest at the bottom. -->
<script lang="ts">
  import Lock from "@lucide/svelte/icons/lock";
  import { api } from "../lib/api";
  import { moment } from "../lib/time";
  import type { Shown } from "../lib/types";
  import { app } from "../state/app.svelte";
  import type { Work } from "../state/work.svelte";
  import Chip from "./Chip.svelte";

  let { work }: { work: Work } = $props();
  let showsAll = $state(false);
  let whole = $state.raw<Shown[] | null>(null);
  const turns = $derived(whole ?? work.view.turns);
  // The key is read from the view, so this runs again with each new one.
  $effect(() => void (showsAll && api.wholeThread(work.key).then((all) => (whole = all), app.complain)));
  const count = $derived(turns.length);

  function who({ speaker, at }: Shown): string {
    const agent = at === null ? "Your team" : "Your reply, copied";
    return { customer: work.view.name ?? "Customer", agent, unsent: "Your reply, not copied", note: "Private note" }[speaker];
  }

  /** Runs again when a turn is added. */
  function showLatest(thread: HTMLElement) {
    const latest = count > 1 ? thread.querySelector<HTMLElement>("li:last-child") : null;
    if (latest) thread.scrollTop = latest.offsetTop - 8;
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
<section id="thread" aria-label="Conversation" tabindex="0" {@attach showLatest}>
  <ol class="stack">
    {#each turns as turn, n (n)}
      <li class={turn.speaker}>
        <p class="row small quiet">
          {#if turn.speaker === "note"}<Lock size={12} />{/if}
          <strong>{who(turn)}</strong>{turn.at === null ? "Earlier in the pasted thread" : moment(turn.at)}
        </p>
        <p class="verbatim" dir="auto">{#each turn.text as shred, at (at)}{#if typeof shred === "string"}{shred}{:else}<Chip mask={shred} {work} />{/if}{/each}</p>
      </li>
    {/each}
  </ol>
  {#if work.view.is_cut && !showsAll}<button class="button plain" onclick={() => (showsAll = true)}>Show all of it</button>{/if}
</section>

<style>
  section { flex: 0 1 auto; max-height: 32vh; min-height: 72px; overflow-y: auto; padding: 12px 16px; position: relative; }
  li:not(.customer) { background: var(--side); border-radius: 8px; font-size: var(--dense); margin-left: 24px; padding: 8px 12px; }
  li.note { background: color-mix(in srgb, var(--warn) 9%, var(--page)); }
</style>
