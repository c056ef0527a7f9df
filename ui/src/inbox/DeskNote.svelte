<!-- Under the queue: what Deskhand is busy with, and whether this is the sample. -->
<script lang="ts">
  import CommandButton from "../components/CommandButton.svelte";
  import { counted } from "../lib/words";
  import Installing from "../setup/Installing.svelte";
  import { app } from "../state/app.svelte";
  import { inbox } from "../state/inbox.svelte";
</script>

<footer class="stack small quiet">
  {#if app.status?.installing}
    <Installing />
  {:else if !app.status?.can_draft}
    <p>No drafts until the models are installed.</p>
    <p><CommandButton id="settings" label="Install them" /></p>
  {:else if inbox.listing?.undrafted}
    <p>{counted(inbox.listing.undrafted, "ticket")} still to draft</p>
  {/if}
  {#if app.status?.desk?.watching?.is_behind}
    <p>The watched folder has a problem, so some entries may be out of date.</p>
    <p><CommandButton id="knowledge" label="See why" /></p>
  {/if}
  {#if app.status?.desk?.is_sample}
    <p><strong>Sample desk.</strong> Nothing here is kept.</p>
    <p><CommandButton id={app.status.has_store ? "own" : "import"} /></p>
  {:else if app.status?.desk?.entries === 0}
    <p>Your FAQ is empty.</p>
    <p><CommandButton id="import" /></p>
  {:else if app.status?.desk?.has_recovery_key === false}
    <p>Without a recovery key, a lost passphrase or keychain loses the store.</p>
    <p><CommandButton id="recovery" /></p>
  {/if}
</footer>

<style>
  footer:has(:global(*)) { border-top: 1px solid var(--line); padding: 8px 16px; }
</style>
