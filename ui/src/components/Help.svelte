<!-- Every key. -->
<script lang="ts">
  import { keyLabel } from "../lib/keys";
  import { commands } from "../state/commands.svelte";
  import Dialog from "./Dialog.svelte";

  const of = (group: string) => commands.all.filter((command) => command.group === group && command.key);
  const groups = $derived({
    "This ticket": [{ title: "Take the next step", key: "Enter" }, { title: "Answer from another source", key: "1 to 9" }, ...of("This ticket")],
    "Moving around": of("Moving around"),
    Anywhere: [...of("Anywhere"), { title: "Quick draft from the clipboard", key: "Ctrl+V" }],
    "While typing": [
      { title: "Leave the text, so that single keys work", key: "Esc" },
      { title: "Saved replies", key: "/" },
      { title: "Next field of a saved reply", key: "Tab" },
      { title: "Undo typing", key: "Ctrl+Z" },
    ],
  });
</script>

<Dialog title="Keyboard shortcuts" width={760}>
  <div class="columns">
    {#each Object.entries(groups) as [group, keys] (group)}
      <section>
        <h3>{group}</h3>
        <dl>
          {#each keys as { title, key } (title)}
            <div class="row"><dt>{title}</dt><dd class="push"><kbd>{keyLabel(key)}</kbd></dd></div>
          {/each}
        </dl>
      </section>
    {/each}
  </div>
</Dialog>

<style>
  .columns { column-gap: 48px; display: grid; font-size: var(--dense); grid-template: auto auto 1fr / 1fr 1fr; row-gap: 16px; }
  section:first-child { grid-row: 1 / 4; }
  .row { height: 24px; }
</style>
