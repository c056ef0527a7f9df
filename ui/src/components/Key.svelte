<!-- A key's cap. Screen readers get the key from the control's aria-keyshortcuts instead. -->
<script lang="ts">
  import { keyLabel } from "../lib/keys";

  let { name }: { name: string } = $props();
</script>

{#if name}<kbd aria-hidden="true">{keyLabel(name)}</kbd>{/if}
