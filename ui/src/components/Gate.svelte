<!-- What stands before the desk: loading, the passphrase, or why it cannot open. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { asError } from "../lib/api";
  import type { DeskError } from "../lib/types";

  let { unlock }: { unlock: (passphrase: string | null) => Promise<void> } = $props();
  let error = $state<DeskError | null>(null);
  let passphrase = $state("");
  const isLocked = $derived(error?.code === "needs_passphrase" || error?.code === "wrong_passphrase");

  function attempt(event?: SubmitEvent) {
    event?.preventDefault();
    error = null;
    unlock(passphrase || null).catch((thrown) => (error = asError(thrown)));
    passphrase = "";
  }
  onMount(attempt);
</script>

<form class="stack" onsubmit={attempt}>
  <h1>Deskhand</h1>
  {#if !error}
    <p class="quiet" role="status">Opening the FAQ…</p>
  {:else if isLocked}
    <label class="quiet" for="passphrase">Enter your passphrase or your recovery key.</label>
    <input id="passphrase" type="password" bind:value={passphrase} {@attach (input) => input.focus()} />
    {#if error.code === "wrong_passphrase"}<p class="error" role="alert">That did not open the store. Try again.</p>{/if}
    <p><button class="button primary">Unlock</button></p>
  {:else}
    <p class="error verbatim" role="alert">Deskhand cannot start: {error.message}.</p>
    <p><button class="button">Try again</button></p>
  {/if}
</form>

<style>
  form { gap: 16px; margin: 32vh auto 0; width: 384px; }
</style>
