<!-- The recent tickets, and which FAQ is open. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import SquarePen from "@lucide/svelte/icons/square-pen";
  import type { Overview } from "../lib/types";
  import type { Work } from "../lib/work.svelte";
  import LaneBadge from "./LaneBadge.svelte";

  let { overview, works, open = $bindable() }: { overview: Overview; works: Work[]; open: Work | null } = $props();
</script>

<nav aria-label="Tickets">
  <header class="stack">
    <strong>Deskhand</strong>
    <button id="new" class="button" onclick={() => (open = null)}>
      <SquarePen size={16} />New message<kbd class="push">Ctrl+N</kbd>
    </button>
  </header>
  <ul>
    {#each works as work (work.ticket.id)}
      {const { customer, decision, approved } = $derived(work.ticket)}
      <li>
        <button class="ticket" aria-current={work === open} onclick={() => (open = work)}>
          <span class="row">
            <span class="name one-line">{customer.name || "Customer"}</span>
            <span class="push row small quiet state">
              {#if approved}<Check size={14} />Approved
              {:else if work.live}Drafting…
              {:else if decision}<LaneBadge lane={decision.lane} />
              {:else}Not drafted{/if}
            </span>
          </span>
          <span class="one-line small quiet">{customer.message.slice(0, 80)}</span>
        </button>
      </li>
    {:else}
      <li class="empty small quiet">Paste a customer's message, and it will be listed here.</li>
    {/each}
  </ul>
  <footer class="small quiet">
    {#if overview.samples.length}
      <strong>Sample FAQ, {overview.entries} entries.</strong> Nothing here is saved. To use your own, run
      <code>deskhand kb import</code> and reopen this window.
    {:else}
      Your FAQ: {overview.entries} entries, encrypted on this computer.
    {/if}
  </footer>
</nav>

<style>
  nav { background: var(--side); border-right: 1px solid var(--line); display: flex; flex-direction: column; }
  header { gap: 16px; padding: 16px; }
  ul { flex: 1; overflow-y: auto; padding: 0 8px; }
  .ticket { display: grid; grid-template-columns: minmax(0, 1fr); padding: 8px; width: 100%; }
  .ticket:hover, .ticket[aria-current="true"] { background: var(--line); }
  .name { font-weight: 500; }
  .state { flex: none; gap: 4px; }
  .empty { padding: 0 8px; }
  footer { border-top: 1px solid var(--line); padding: 16px; }
</style>
