<!-- A masked span. A click reveals it, and the agent may then unmask it for the models too. -->
<script lang="ts">
  import EyeOff from "@lucide/svelte/icons/eye-off";
  import { api } from "../lib/api";
  import type { Kind, Mask } from "../lib/types";
  import { app } from "../state/app.svelte";
  import type { Work } from "../state/work.svelte";

  let { mask, work }: { mask: Mask; work: Work } = $props();
  const names: Record<Kind, string> = {
    person: "Person",
    email: "Email",
    phone: "Phone",
    address: "Address",
    card: "Card",
    iban: "Bank account",
    national_id: "ID",
    ip: "IP",
    birth_date: "Birth date",
    secret: "Secret",
    private: "Private",
  };
  const label = $derived(`${names[mask.kind]} ${mask.number}`);
  /** Hides again when the chip comes to stand for something else. */
  const id = $derived(mask.id);
  let value = $derived<string | null>((void id, null));

  async function toggle() {
    const asked = id;
    const revealed = value === null ? await api.reveal(work.id, asked) : null;
    if (asked === id) value = revealed;
  }
  const unmask = () => work.act({ kind: "unmask", mask: id }).then(() => app.say("Unmasked. The models now read it in this conversation."));
</script>

<span class={["chip", { revealed: value !== null }]} data-kind={mask.kind}
  ><button aria-expanded={value !== null} title={value === null ? "Reveal. This is logged." : "Hide"} onclick={() => toggle().catch(app.complain)}
    ><EyeOff size={12} />{label}</button
  >{#if value !== null}<bdi>{value}</bdi>{#if !mask.is_sensitive}<button
        class="unmask"
        title="This is not personal data, so let the models read it"
        onclick={() => unmask().catch(app.complain)}>Unmask</button
      >{/if}{/if}</span
>

<style>
  .chip { background: var(--selected); border-radius: 4px; padding: 2px 0; }
  button { color: var(--accent); font-size: var(--small); font-weight: 500; padding: 0 4px; -webkit-user-select: none; user-select: none; white-space: nowrap; }
  button:hover { text-decoration-line: underline; }
  button :global(svg) { margin-right: 4px; vertical-align: -2px; }
  bdi { padding: 0 4px; }
  .unmask { border-left: 1px solid var(--edge); border-radius: 0; }
</style>
