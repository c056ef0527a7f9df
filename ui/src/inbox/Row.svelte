<!-- One conversation in a queue. -->
<script lang="ts">
  import ChevronsUp from "@lucide/svelte/icons/chevrons-up";
  import LaneBadge from "../components/LaneBadge.svelte";
  import { duration, moment } from "../lib/time";
  import type { Queued } from "../lib/types";
  import { app } from "../state/app.svelte";
  import { inbox } from "../state/inbox.svelte";

  let { row }: { row: Queued } = $props();
  const isSelected = $derived(row.conversation === inbox.selected);
  const waited = $derived(inbox.now - row.waiting_since);
  const at = $derived(row.done_at ?? row.snoozed_until);
  const isOpen = $derived(isSelected && row.conversation === inbox.work?.key);

  /** Scrolling may repaint the whole list, so it waits until the ticket is on the screen. */
  function reveal(element: HTMLElement) {
    if (isOpen) requestAnimationFrame(() => setTimeout(() => element.scrollIntoView({ block: "nearest" }), 20));
  }
</script>

<!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list takes the focus and the keys) -->
<div
  id="ticket-{row.ticket}"
  role="option"
  aria-selected={isSelected}
  onclick={() => inbox.open(row.conversation).catch(app.complain)}
  {@attach reveal}
>
  <p class="row">
    <strong class="one-line">{row.name || `Ticket ${row.ticket}`}</strong>
    <span class="push quiet small figure">{at ? moment(at) : waited < 60 ? "now" : duration(waited)}</span>
  </p>
  <p class="one-line quiet">{row.preview}</p>
  <p class="row small">
    {#if row.done_at}
      <span class="quiet">{row.is_approved ? "Copied" : "No reply copied"}</span>
    {:else}
      {#if row.lane}<LaneBadge lane={row.lane} size={12} />{:else}<span class="quiet">Waiting for a draft</span>{/if}
      {#if row.is_edited}<span class="quiet">Edited</span>{/if}
      {#if row.priority === "high"}<span class="row push high"><ChevronsUp size={12} />High</span>{/if}
    {/if}
  </p>
</div>

<style>
  div { border-bottom: 1px solid var(--line); contain: strict; cursor: pointer; height: 76px; padding: 8px 16px; }
  div:hover { background: var(--rail); }
  div[aria-selected="true"] { background: var(--selected); }
  .high { color: var(--bad); gap: 2px; }
</style>
