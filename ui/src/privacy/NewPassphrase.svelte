<!-- Changes the store's passphrase. -->
<script lang="ts">
  import Passphrases from "../components/Passphrases.svelte";
  import Problem from "../components/Problem.svelte";
  import { api } from "../lib/api";
  import { app } from "../state/app.svelte";
  import { Task } from "../state/task.svelte";

  const task = new Task();
  let passphrase = $state("");

  async function change() {
    await api.setPassphrase(passphrase);
    app.dialog = null;
    app.say("The passphrase is changed.");
  }
</script>

<form class="stack" onsubmit={task.submits(change)}>
  <p class="quiet">The old one stops working. The recovery key and the keychain go on opening the store.</p>
  <Passphrases bind:passphrase isNew />
  <Problem {task} />
  <p><button class="button primary">Change</button></p>
</form>
