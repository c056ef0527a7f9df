<!-- What a privacy officer comes for: a customer's data, the store's keys and backups, and the audit log. -->
<script lang="ts">
  import CommandButton from "../components/CommandButton.svelte";
  import { app } from "../state/app.svelte";
  import AuditLog from "./AuditLog.svelte";
  import Customer from "./Customer.svelte";

  const desk = $derived(app.status?.desk);
  let deeds = $state(0);
</script>

<main class="page" tabindex="-1">
  <div class="column">
    <header>
      <h1>Privacy</h1>
      <p class="quiet">Tickets stay on this computer, encrypted. Patterns, the allow list and retention are under Settings.</p>
    </header>
    <Customer done={() => deeds++} />
    <section class="card stack" aria-label="Keys and backups">
      <h2>Keys and backups</h2>
      {#if desk?.is_sample}
        <p class="quiet">The sample is never saved, so it has no keys and no backups.</p>
      {:else if !desk?.has_recovery_key}
        <p class="warning">There is no recovery key yet. If the passphrase or the keychain is lost, so is the store.</p>
      {/if}
      <p class="row wrap">{#each ["recovery", "passphrase", "backup", "restore"] as id (id)}<CommandButton {id} />{/each}</p>
    </section>
    <AuditLog version={[deeds, app.dialog]} />
  </div>
</main>

<style>
  .column { gap: 16px; max-width: 800px; }
  .warning { color: var(--warn); }
</style>
