<!-- One setting: its name, its control, and whether the policy locks it. -->
<script lang="ts">
  import Lock from "@lucide/svelte/icons/lock";
  import type { Snippet } from "svelte";
  import { editing } from "./form.svelte";

  interface Props {
    /** Such as `drafting.voice`. It is the id of the control too. */
    name: string;
    label: string;
    hint?: string;
    /** It has many controls, each with a label of its own. */
    many?: boolean;
    children: Snippet<[string]>;
  }
  let { name, label, hint, many = false, children }: Props = $props();
</script>

<fieldset disabled={editing.isLocked(name)} aria-label={label}>
  <div>
    <svelte:element this={many ? "p" : "label"} class="name" for={many ? undefined : name}>{label}</svelte:element>
    {#if hint}<p class="small quiet">{hint}</p>{/if}
    {#if editing.isLocked(name)}<p class="row small locked"><Lock size={12} />Locked by your team's policy</p>{/if}
  </div>
  <div class="stack">{@render children(name)}</div>
</fieldset>

<style>
  fieldset { border-top: 1px solid var(--line); display: grid; gap: 24px; grid-template-columns: 2fr minmax(0, 3fr); padding: 12px 0; }
  .name { font-weight: 500; }
  .locked { color: var(--warn); gap: 4px; }
</style>
