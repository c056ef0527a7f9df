<!-- Opens the user's own store, with the keychain if it can, and otherwise with a passphrase. -->
<script lang="ts">
  import { onMount } from "svelte";
  import Problem from "../components/Problem.svelte";
  import { api } from "../lib/api";
  import { focus } from "../lib/keys";
  import { app } from "../state/app.svelte";
  import { switchDesk } from "../state/desk";
  import { Task } from "../state/task.svelte";

  const task = new Task();
  let passphrase = $state("");
  const isLocked = $derived(task.error?.code === "needs_passphrase" || task.error?.code === "wrong_passphrase");

  async function unlock() {
    const typed = passphrase || null;
    passphrase = "";
    await switchDesk(() => api.openStore(typed));
    if (app.dialog === "unlock") app.dialog = null;
  }
  onMount(() => task.run(unlock));
</script>

<form class="stack" onsubmit={task.submits(unlock)}>
  {#if isLocked}
    <label class="quiet" for="passphrase">Enter your passphrase or your recovery key.</label>
    <input id="passphrase" type="password" bind:value={passphrase} {@attach focus} />
    {#if task.error?.code === "wrong_passphrase"}<p class="error" role="alert">That did not open the store. Try again.</p>{/if}
    <p><button class="button primary">Unlock</button></p>
  {:else if task.error}
    <Problem {task} />
    <p><button class="button">Try again</button></p>
  {:else}
    <p class="quiet" role="status">Opening your desk…</p>
  {/if}
</form>

<style>
  form { gap: 16px; }
</style>
