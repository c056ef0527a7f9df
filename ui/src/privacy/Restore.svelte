<!-- Makes the store from a backup. -->
<script lang="ts">
  import Passphrases from "../components/Passphrases.svelte";
  import PathField from "../components/PathField.svelte";
  import Problem from "../components/Problem.svelte";
  import { api } from "../lib/api";
  import { app } from "../state/app.svelte";
  import { switchDesk } from "../state/desk";
  import { Task } from "../state/task.svelte";

  const task = new Task();
  let [path, passphrase] = $state(["", ""]);

  async function restore() {
    const aside = await switchDesk(() => api.restore(path, passphrase));
    app.dialog = "recovery";
    app.say(aside ? `Restored. What was there is in ${aside}.` : "Restored.");
  }
</script>

<form id="restore" class="stack" onsubmit={task.submits(restore)}>
  <p class="quiet">
    {app.status?.has_store ? "Your present store is moved to a folder beside the new one, and not deleted." : ""}
    Without a keychain, the backup's passphrase opens the restored store.
  </p>
  <PathField label="The backup's path" bind:path />
  <Passphrases bind:passphrase isNew={false} takesFocus={false} />
  <Problem {task} />
  <p><button class="button">{task.isBusy ? "Restoring…" : "Restore"}</button></p>
</form>
