<!-- A modal dialog, which Escape or a click beside it closes. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import type { Snippet } from "svelte";
  import { app } from "../state/app.svelte";

  let { title, width = 560, children }: { title: string; width?: number; children: Snippet } = $props();

  function show(dialog: HTMLDialogElement) {
    const opener = document.activeElement;
    const close = (event: Event) => (event.type === "cancel" || event.target === dialog) && (app.dialog = null);
    dialog.showModal();
    dialog.querySelector<HTMLElement>("textarea, input")?.focus();
    for (const type of ["cancel", "mousedown"]) dialog.addEventListener(type, close);
    return () => {
      dialog.close();
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    };
  }
</script>

<dialog aria-labelledby="dialog-title" style:width="{width}px" {@attach show}>
  <div>
    <header class="row">
      <h2 id="dialog-title">{title}</h2>
      <button class="button plain icon push" aria-label="Close" onclick={() => (app.dialog = null)}><X size={16} /></button>
    </header>
    <div class="body stack">{@render children()}</div>
  </div>
</dialog>

<style>
  dialog { background: var(--page); border: 1px solid var(--line); border-radius: 12px; box-shadow: var(--shadow); color: inherit; margin: 7vh auto auto; max-height: 86vh; max-width: calc(100vw - 48px); padding: 0; }
  dialog::backdrop { background: rgb(10 10 20 / 40%); }
  header { background: var(--page); padding: 8px 8px 0 24px; position: sticky; top: 0; z-index: 1; }
  .body { gap: 16px; padding: 8px 24px 24px; }
</style>
