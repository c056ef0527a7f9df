<!-- Quick draft: paste, Ctrl+Enter, and paste the reply back. -->
<script lang="ts">
  import PasteForm from "../components/PasteForm.svelte";
  import { app } from "../state/app.svelte";
  import { quick } from "../state/quick.svelte";
  import TicketView from "../ticket/TicketView.svelte";

  const shortcut = $derived(app.status?.window.shortcut);
</script>

{#if quick.work}
  <TicketView work={quick.work} />
{:else}
  <main class="page" tabindex="-1">
    <div class="column">
      <header>
        <h1>Quick draft</h1>
        <p class="quiet">A reply that is ready goes straight to your clipboard. Any other shows you why first. Nothing joins the inbox.</p>
      </header>
      <PasteForm bind:customer={quick.unsent} action="Draft and copy" submit={() => quick.draft()} />
      {#if app.problems.shortcut}
        <p class="small quiet">The shortcut from other programs is off. {app.problems.shortcut}</p>
      {:else if shortcut}
        <p class="small quiet">In any other program, copy a message and press <kbd>{shortcut}</kbd> to bring it here.</p>
      {/if}
    </div>
  </main>
{/if}

<style>
  .column { max-width: 720px; padding-top: 8vh; }
</style>
