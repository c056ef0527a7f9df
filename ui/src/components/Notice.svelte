<!-- What just happened, and what went wrong. Both are always on the page, so that screen readers follow them. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import { app } from "../state/app.svelte";
  import CommandButton from "./CommandButton.svelte";
</script>

{#snippet dismiss(clear: () => void)}
  <button class="button plain icon push" aria-label="Dismiss" onclick={clear}><X size={16} /></button>
{/snippet}

<section class="stack" aria-label="Notices">
  <div id="error" role="alert">
    {#if app.error}<div class="row failed"><span class="verbatim">{app.error}</span>{@render dismiss(() => (app.error = ""))}</div>{/if}
  </div>
  <div id="notice" role="status">
    {#if app.notice}
      <div class="row">
        <span class="verbatim">{app.notice.text}</span>
        {#if app.notice.undo && app.notice.undo === app.undos.at(-1)}<CommandButton id="undo" label="Undo" />{/if}
        {@render dismiss(() => (app.notice = null))}
      </div>
    {/if}
  </div>
</section>

<style>
  section { bottom: 64px; max-width: 420px; position: fixed; right: 16px; z-index: 300; }
  .row { background: var(--page); border: 1px solid var(--edge); border-radius: 8px; box-shadow: var(--shadow); font-size: var(--dense); padding: 8px 8px 8px 16px; }
  .failed { border-color: var(--bad); color: var(--bad); }
</style>
