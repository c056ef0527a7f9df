<!-- A passphrase. A new one is typed twice, and the form is not sent while the two differ. -->
<script lang="ts">
  import { focus } from "../lib/keys";

  let { passphrase = $bindable(), isNew, takesFocus = true }: { passphrase: string; isNew: boolean; takesFocus?: boolean } = $props();
  let again = $state("");
  const differ = $derived(again !== passphrase);
</script>

<div class="row">
  <input id="passphrase" class="fill" type="password" aria-label="Passphrase" placeholder="Passphrase" required bind:value={passphrase} {@attach takesFocus && focus} />
  {#if isNew}
    <input
      class="fill"
      type="password"
      aria-label="Passphrase once more"
      placeholder="Once more"
      required
      bind:value={again}
      {@attach (input) => input.setCustomValidity(differ ? "The two passphrases differ." : "")}
    />
  {/if}
</div>
{#if isNew && differ && again.length >= passphrase.length}<p class="error" role="alert">The two passphrases differ.</p>{/if}
