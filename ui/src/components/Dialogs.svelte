<!-- Whichever dialog is open. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { api } from "../lib/api";
  import Backup from "../privacy/Backup.svelte";
  import NewPassphrase from "../privacy/NewPassphrase.svelte";
  import RecoveryKey from "../privacy/RecoveryKey.svelte";
  import Restore from "../privacy/Restore.svelte";
  import ImportForm from "../setup/ImportForm.svelte";
  import Unlock from "../setup/Unlock.svelte";
  import { app } from "../state/app.svelte";
  import { current } from "../state/desk";
  import { inbox } from "../state/inbox.svelte";
  import { blankMessage, type Work } from "../state/work.svelte";
  import FaqSearch from "../ticket/FaqSearch.svelte";
  import MaskForm from "../ticket/MaskForm.svelte";
  import NoteForm from "../ticket/NoteForm.svelte";
  import Snooze from "../ticket/Snooze.svelte";
  import Why from "../ticket/Why.svelte";
  import Dialog from "./Dialog.svelte";
  import Help from "./Help.svelte";
  import Palette from "./Palette.svelte";
  import PasteForm from "./PasteForm.svelte";
  import SaveForm from "./SaveForm.svelte";

  /** The ticket that the dialog was opened on, whatever the screen behind goes on to show. */
  const work = $derived(app.dialog && untrack(current));

  async function add(to: Work | null) {
    await inbox.add(to ? to.unsaved.next : inbox.unsent, to);
    if (to) to.unsaved.next = blankMessage();
    else inbox.unsent = blankMessage();
    app.dialog = null;
  }
</script>

{#if app.dialog === "palette"}
  <Palette />
{:else if app.dialog === "help"}
  <Help />
{:else if app.dialog === "faq"}
  <FaqSearch {work} />
{:else if app.dialog === "new"}
  <Dialog title="New ticket" width={640}><PasteForm bind:customer={inbox.unsent} action="Add" submit={() => add(null)} /></Dialog>
{:else if app.dialog === "import"}
  <Dialog title="Import an FAQ" width={720}><ImportForm /></Dialog>
{:else if app.dialog === "export-faq"}
  <Dialog title="Export the FAQ">
    <p class="quiet">A new folder with one Markdown file for each entry, internal ones included, which any Deskhand can import or watch. Of the learned examples, only the reviewed ones go along.</p>
    <SaveForm label="The new folder's path" newName="faq" save={(path) => api.exportFaq(path).then(() => (app.dialog = null))} />
  </Dialog>
{:else if app.dialog === "export-cases"}
  <Dialog title="Export the reviewed cases">
    <SaveForm newName="cases.jsonl" save={(path) => api.exportCases(path).then(() => (app.dialog = null))} />
  </Dialog>
{:else if app.dialog === "unlock"}
  <Dialog title="Open your own desk" width={440}><Unlock /></Dialog>
{:else if app.dialog === "recovery"}
  <Dialog title="Your recovery key"><RecoveryKey /></Dialog>
{:else if app.dialog === "passphrase"}
  <Dialog title="Change the passphrase" width={440}><NewPassphrase /></Dialog>
{:else if app.dialog === "backup"}
  <Dialog title="Back up"><Backup /></Dialog>
{:else if app.dialog === "restore"}
  <Dialog title="Restore a backup"><Restore /></Dialog>
{:else if work && app.dialog === "mask"}
  <Dialog title="Mask more" width={440}><MaskForm {work} /></Dialog>
{:else if work && app.dialog === "next"}
  <Dialog title="What did they write next?" width={640}>
    <PasteForm bind:customer={work.unsaved.next} action="Add" asksName={false} submit={() => add(work)} />
  </Dialog>
{:else if work && app.dialog === "note"}
  <Dialog title="Private note"><NoteForm {work} /></Dialog>
{:else if work && app.dialog === "snooze"}
  <Dialog title="Snooze" width={440}><Snooze {work} /></Dialog>
{:else if work && app.dialog === "why"}
  <Why {work} />
{/if}
