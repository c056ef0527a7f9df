<!-- The three panes: queues, the conversation, and the evidence. -->
<script lang="ts">
  import CircleCheckBig from "@lucide/svelte/icons/circle-check-big";
  import CommandButton from "../components/CommandButton.svelte";
  import { inbox } from "../state/inbox.svelte";
  import TicketView from "../ticket/TicketView.svelte";
  import Queues from "./Queues.svelte";
</script>

<div class="panes">
  <Queues />
  {#if inbox.work}
    <TicketView work={inbox.work} />
  {:else}
    <main class="stack" tabindex="-1">
      {#if inbox.listing && inbox.selected === null}
        <CircleCheckBig size={32} color="var(--quiet)" />
        <h1>{inbox.listing.counts.open || inbox.search ? "Nothing here" : "All clear"}</h1>
        <p class="quiet">Add a ticket to work on it here, or draft one reply for another help desk.</p>
        <p class="row"><CommandButton id="new" /><CommandButton id="quick" /></p>
      {/if}
    </main>
  {/if}
</div>

<style>
  .panes { display: grid; grid-template: 100vh / clamp(232px, 22vw, 320px) minmax(0, 1fr); }
  main { align-items: center; gap: 16px; justify-content: center; }
</style>
