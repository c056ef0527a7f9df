<!-- Imports or watches an FAQ, in the user's own store, which is made or unlocked on the way. -->
<script lang="ts">
  import { onDestroy } from "svelte";
  import Passphrases from "../components/Passphrases.svelte";
  import PathField from "../components/PathField.svelte";
  import Problem from "../components/Problem.svelte";
  import Progress from "../components/Progress.svelte";
  import { api } from "../lib/api";
  import type { Columns, Preview } from "../lib/types";
  import { counted } from "../lib/words";
  import { app } from "../state/app.svelte";
  import { catchUp, switchDesk } from "../state/desk";
  import { Task } from "../state/task.svelte";
  import ColumnPicker from "./ColumnPicker.svelte";
  import ImportReport from "./ImportReport.svelte";

  const task = new Task();
  const dropped = $derived(app.dropped.length > 1 ? `${app.dropped[0]} and ${counted(app.dropped.length - 1, "other")}` : app.dropped[0]);
  let path = $derived(dropped ?? "");
  let passphrase = $state("");
  let watches = $state(false);
  let needs = $state<"new" | "known" | null>(null);
  /** A table whose columns are unclear, until another path is given. */
  let table = $derived<Preview | null>((void path, null));
  let columns = $state.raw<Columns>({ fields: {}, has_no_header: false });
  $effect(() => {
    if (task.error?.code === "needs_new_passphrase") needs = "new";
    else if (task.error?.code === "needs_passphrase") needs = "known";
    else if (task.error?.table) table = task.error.table;
  });
  onDestroy(() => (app.dropped = []));

  async function run() {
    const [isFirst, secret] = [app.status?.desk?.is_sample !== false, passphrase || null];
    const paths = path === dropped ? app.dropped : [path];
    const chosen = table ? columns : { fields: {}, has_no_header: false };
    const start = () => app.runJob("import", () => (watches ? api.watchFolder(path, secret) : api.importFaq(paths, chosen, secret)));
    app.imported = null;
    const imported = await (isFirst ? switchDesk(start) : start().finally(app.refresh).finally(catchUp));
    [app.imported, table] = [imported, null];
    if (isFirst) app.dialog = app.status?.desk?.has_recovery_key ? "import" : "recovery";
    app.say(`Imported: ${imported.added} added, ${imported.changed} changed, ${imported.unchanged} unchanged.`);
  }
</script>

<form id="import" class="stack" onsubmit={task.submits(run)}>
  <p class="quiet">
    Drop or choose a spreadsheet, a Word or PDF document, a web page, Markdown, text, a help desk's export, or a folder or zip of them. It is kept in an encrypted store.
  </p>
  <PathField label="Your FAQ's path" kinds={["file", "folder"]} bind:path />
  {#if table}
    {#key table}<ColumnPicker {table} change={(chosen) => (columns = chosen)} />{/key}
  {:else}
    <label class="row"><input id="watches" type="checkbox" bind:checked={watches} />It is a folder that the team shares, so keep watching it</label>
  {/if}
  {#if needs}
    <p>{needs === "new" ? "This computer has no keychain, so choose a passphrase for the store." : "Enter your store's passphrase."}</p>
    <Passphrases bind:passphrase isNew={needs === "new"} />
  {/if}
  {#if !task.error?.code.startsWith("needs_") && !task.error?.table}<Problem {task} />{/if}
  {#if app.jobs.import}
    <Progress label={app.jobs.import.total ? "Indexing" : "Reading"} {...app.jobs.import} />
  {:else}
    <p><button class={["button", { primary: path }]}>{watches ? "Watch" : "Import"}</button></p>
  {/if}
  {#if app.imported}<ImportReport imported={app.imported} />{/if}
</form>
