<!-- Shows a new recovery key, which comes into force once the user says that they have saved it. -->
<script lang="ts">
  import Problem from "../components/Problem.svelte";
  import { api } from "../lib/api";
  import { focus } from "../lib/keys";
  import { app } from "../state/app.svelte";
  import { Task } from "../state/task.svelte";

  const task = new Task();
  let isSaved = $state(false);
  const leave = () => (app.dialog = app.imported ? "import" : null);

  async function keep() {
    await api.keepRecoveryKey();
    app.say("The recovery key now opens your store.");
    leave();
  }
</script>

<form class="stack" onsubmit={task.submits(keep)}>
  <p>
    This key opens your store if the passphrase or the keychain is lost. Write it down, or put it in a password manager, away from this computer. It
    is not shown again{app.status?.desk?.has_recovery_key ? ", and it replaces the one that you have" : ""}.
  </p>
  <p id="recovery-key">{#await api.proposeRecoveryKey() then key}{key}{/await}</p>
  <Problem {task} />
  <div class="row">
    <label class="row fill"><input id="saved" type="checkbox" required bind:checked={isSaved} {@attach focus} />I have saved it</label>
    <button type="button" class="button" onclick={leave}>Not now</button>
    <button class="button primary" disabled={!isSaved}>Use this key</button>
  </div>
</form>

<style>
  form { gap: 16px; }
  #recovery-key { background: var(--side); border: 1px solid var(--line); border-radius: 8px; font: 600 18px / 24px monospace; min-height: 58px; padding: 16px; text-align: center; }
</style>
