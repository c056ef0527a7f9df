<!-- Imports an FAQ into the user's own store, which is made or unlocked on the way. -->
<script lang="ts">
  import Passphrases from "../components/Passphrases.svelte";
  import PathField from "../components/PathField.svelte";
  import Problem from "../components/Problem.svelte";
  import Progress from "../components/Progress.svelte";
  import { api } from "../lib/api";
  import { app } from "../state/app.svelte";
  import { switchDesk } from "../state/desk";
  import { Task } from "../state/task.svelte";

  const task = new Task();
  let path = $state("");
  let passphrase = $state("");
  let needs = $state<"new" | "known" | null>(null);
  $effect(() => {
    if (task.error?.code === "needs_new_passphrase") needs = "new";
    else if (task.error?.code === "needs_passphrase") needs = "known";
  });

  async function run() {
    const isFirst = app.status?.desk?.is_sample !== false;
    const start = () => app.runJob("import", () => api.importFaq(path, passphrase || null));
    const imported = await (isFirst ? switchDesk(start) : start().finally(app.refresh));
    app.imported = imported.skipped.length ? imported : null;
    app.dialog = isFirst && !app.status?.desk?.has_recovery_key ? "recovery" : app.imported ? "import" : null;
    app.say(`Imported: ${imported.added} added, ${imported.changed} changed, ${imported.unchanged} unchanged.`);
  }
</script>

<form id="import" class="stack" onsubmit={task.submits(run)}>
  <p class="quiet">A CSV, JSON Lines or Markdown file, or a folder of them. It is kept in an encrypted store.</p>
  <PathField label="Your FAQ's path" kinds={["file", "folder"]} bind:path />
  {#if needs}
    <p>{needs === "new" ? "This computer has no keychain, so choose a passphrase for the store." : "Enter your store's passphrase."}</p>
    <Passphrases bind:passphrase isNew={needs === "new"} />
  {/if}
  {#if !task.error?.code.startsWith("needs_")}<Problem {task} />{/if}
  {#if app.jobs.import}
    <Progress label="Indexing" {...app.jobs.import} />
  {:else}
    <p><button class="button">Import</button></p>
  {/if}
  {#if app.imported}
    <h3>The last import skipped {app.imported.skipped.length}</h3>
    <ul class="small">{#each app.imported.skipped.slice(0, 200) as { place, reason }, n (n)}<li><strong>{place}:</strong> {reason}</li>{/each}</ul>
  {/if}
</form>
