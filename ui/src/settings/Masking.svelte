<!-- The settings for what is masked, and for how long tickets are kept. -->
<script lang="ts">
  import type { Privacy } from "../lib/types";
  import { counted } from "../lib/words";
  import Field from "./Field.svelte";
  import Lines from "../components/Lines.svelte";

  let { privacy = $bindable() }: { privacy: Privacy } = $props();
</script>

<h2>Privacy</h2>
<Field name="privacy.patterns" label="Mask these too" hint="Such as MEM-[0-9]+ for your members' numbers." many>
  <Lines label="Regular expressions" lines={privacy.patterns} change={(lines) => (privacy.patterns = lines)} />
</Field>
<Field name="privacy.allow" label="Allow list" hint="Never masked, and may go out in any reply." many>
  <Lines label="Names and contact details" lines={privacy.allow} change={(lines) => (privacy.allow = lines)} />
</Field>
<Field name="privacy.retention_days" label="Retention in days" hint="With 0, nothing is erased by age.">
  {#snippet children(id)}
    <input {id} type="number" min="0" max="65535" required bind:value={privacy.retention_days} />
    {#if privacy.retention_days}
      <p class="small error">Every conversation that has been idle for {counted(privacy.retention_days, "day")} is erased for good, answered or not.</p>
    {/if}
  {/snippet}
</Field>

<style>
  input { width: 96px; }
</style>
