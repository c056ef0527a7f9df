<!-- What stands before the desk: the passphrase, or on a first start the models and the FAQ. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import { onMount } from "svelte";
  import Problem from "../components/Problem.svelte";
  import { api } from "../lib/api";
  import Restore from "../privacy/Restore.svelte";
  import { app } from "../state/app.svelte";
  import { switchDesk } from "../state/desk";
  import { Task } from "../state/task.svelte";
  import ImportForm from "./ImportForm.svelte";
  import Models from "./Models.svelte";
  import Unlock from "./Unlock.svelte";

  const [starting, sample] = [new Task(), new Task()];
  /** An import makes a store, and must not turn this screen into the one for unlocking it. */
  let hadStore = $state<boolean | null>(null);
  let isRestoring = $state(false);
  const start = () => starting.run(() => app.refresh().then(() => (hadStore = app.status?.has_store ?? null)));
  onMount(start);
</script>

{#snippet restoring()}
  <details bind:open={isRestoring}>
    <summary class="quiet">Restore a backup</summary>
    {#if isRestoring}<Restore />{/if}
  </details>
{/snippet}

<main class="page">
  {#if hadStore === false && app.status}
    {const { can_draft, can_search } = $derived(app.status)}
    <div class="column">
      <header>
        <h1>Welcome to Deskhand</h1>
        <p class="quiet">It drafts cited replies from your FAQ and checks every sentence. Nothing leaves this computer.</p>
      </header>
      <section class="card stack" aria-label="Models">
        <h2 class="row">1. The models{#if can_draft}<span class="row push small done"><Check size={16} />Installed</span>{/if}</h2>
        {#if !can_draft || app.status.installing}<Models />{/if}
      </section>
      <section class="card stack" aria-label="Your FAQ">
        <h2>2. An FAQ</h2>
        {#if can_search}
          <div class="row">
            <p class="fill quiet">Twenty tickets to a maker of espresso machines. The sample is never saved, and never mixes with your own data.</p>
            <button id="sample" class="button primary" disabled={sample.isBusy} onclick={() => sample.run(() => switchDesk(api.openSample))}>
              {sample.isBusy ? "Opening…" : "Try the sample"}
            </button>
          </div>
          <Problem task={sample} />
          <h3>Or import your own</h3>
          <ImportForm />
        {:else}
          <p class="quiet">Once the three small models are here, you can try the sample or import your own, while the large one still downloads.</p>
        {/if}
      </section>
      {@render restoring()}
    </div>
  {:else}
    <div class="column gate">
      <h1>Deskhand</h1>
      {#if hadStore}
        <Unlock />
        {@render restoring()}
      {:else if starting.error}
        <Problem task={starting} />
        <p><button class="button" onclick={start}>Try again</button></p>
      {/if}
    </div>
  {/if}
</main>

<style>
  main { height: 100vh; }
  .column { gap: 16px; max-width: 680px; padding-top: 4vh; }
  .gate { max-width: 400px; padding-top: 24vh; }
  summary { margin-bottom: 8px; }
  .done { color: var(--good); gap: 4px; }
  .card > .row { gap: 24px; }
  h3 { border-top: 1px solid var(--line); margin-top: 8px; padding-top: 16px; }
</style>
