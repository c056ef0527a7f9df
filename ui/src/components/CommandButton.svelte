<!-- A command's button, with its key. It is gone while the command is not available, unless it `stays`. -->
<script lang="ts">
  import type Icon from "@lucide/svelte/icons/x";
  import { keepFocus, keyLabel } from "../lib/keys";
  import { commands } from "../state/commands.svelte";
  import Key from "./Key.svelte";

  interface Props {
    id: string;
    label?: string;
    /** Shown in place of the title. */
    icon?: typeof Icon;
    plain?: boolean;
    stays?: boolean;
  }
  let { id, label, icon: Glyph, plain = false, stays = false }: Props = $props();
  const command = $derived(commands.get(id));
  const primary = $derived(!Glyph && !plain && commands.primary?.id === id);
</script>

{#if command && (command.isAvailable || stays)}
  <button
    type="button"
    class={["button", { primary, plain: plain || Glyph, icon: Glyph }]}
    data-command={id}
    disabled={!command.isAvailable}
    aria-label={Glyph && command.title}
    aria-keyshortcuts={command.key.replace("Ctrl", "Control") || undefined}
    title={Glyph && `${command.title} (${keyLabel(command.key)})`}
    onmousedown={keepFocus}
    onclick={() => commands.run(command)}
  >
    {#if Glyph}<Glyph size={16} />{:else}{label ?? command.title}<Key name={primary && !commands.isTyping ? "Enter" : command.key} />{/if}
  </button>
{/if}
