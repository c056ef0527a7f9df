<!-- Writes an encrypted backup. -->
<script lang="ts">
  import Passphrases from "../components/Passphrases.svelte";
  import { api } from "../lib/api";
  import { app } from "../state/app.svelte";
  import SaveForm from "../components/SaveForm.svelte";

  let passphrase = $state("");
  const today = new Date().toLocaleDateString("sv");
</script>

<p class="quiet">One encrypted file with the FAQ, the tickets, the audit log and your settings. Only the passphrase that you choose here opens it.</p>
<SaveForm newName="deskhand-{today}.backup" save={(path) => api.backUp(path, passphrase).then(() => app.dialog === "backup" && (app.dialog = null))}>
  <Passphrases bind:passphrase isNew takesFocus={false} />
</SaveForm>
