<!-- What just happened, or went wrong. It is always on the page, so that screen readers follow it. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import { app } from "../state/app.svelte";
  import CommandButton from "./CommandButton.svelte";
</script>

<div id="notice" role="status">
  {#if app.notice}
    <div class={["row", { failed: app.notice.isError }]}>
      <span class="verbatim">{app.notice.text}</span>
      {#if app.undo?.notice === app.notice}<CommandButton id="undo" />{/if}
      <button class="button plain icon" aria-label="Dismiss" onclick={() => (app.notice = null)}><X size={16} /></button>
    </div>
  {/if}
</div>

<style>
  #notice { bottom: 16px; max-width: 420px; position: fixed; right: 16px; z-index: 300; }
  .row { background: var(--page); border: 1px solid var(--edge); border-radius: 8px; box-shadow: var(--shadow); font-size: var(--dense); padding: 8px 8px 8px 16px; }
  .failed { border-color: var(--bad); color: var(--bad); }
</style>
