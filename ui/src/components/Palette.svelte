<!-- Every available command, by name. -->
<script lang="ts">
  import { tick } from "svelte";
  import { app } from "../state/app.svelte";
  import { commands, type Command } from "../state/commands.svelte";
  import Dialog from "./Dialog.svelte";
  import Key from "./Key.svelte";
  import Picker from "./Picker.svelte";

  let query = $state("");
  const items = $derived.by(() => {
    const typed = query.toLowerCase().trim();
    const fits = ({ id, title, isAvailable }: Command) =>
      isAvailable && id !== "palette" && typed.split(" ").every((word) => title.toLowerCase().includes(word));
    const opens = ({ title }: Command) => Number(title.toLowerCase().startsWith(typed));
    return commands.all.filter(fits).sort((a, b) => opens(b) - opens(a));
  });

  async function pick(command: Command) {
    app.dialog = null;
    await tick();
    await commands.run(command);
  }
</script>

<Dialog title="Commands">
  <Picker label="Type a command" bind:query {items} {pick} empty="No command has that name. Try fewer words.">
    {#snippet row({ title, key })}
      <span class="row"><span class="one-line">{title}</span><span class="push"><Key name={key} /></span></span>
    {/snippet}
  </Picker>
</Dialog>
