<!-- The triage rules: the built-in ones, to extend or switch off, and the team's own. -->
<script lang="ts">
  import type { Effect, RuleFile, WrittenRule } from "../lib/types";
  import { reasonName } from "../lib/words";
  import Field from "./Field.svelte";
  import Lines from "../components/Lines.svelte";

  let { triage = $bindable(), builtIn }: { triage: RuleFile; builtIn: WrittenRule[] } = $props();
  const effects: Record<Effect, string> = {
    escalate: "Escalate",
    hold: "Hold",
    act: "Hold unless answered",
    tried: "Hold if already tried",
    off_topic: "Decline",
  };
  const blank = (code: string): WrittenRule => ({ code, effect: null, detail: null, phrases: [], patterns: [], examples: [], off: false });
  const codes = $derived([...new Set([...builtIn, ...triage.rule].map(({ code }) => code))]);
  let name = $state("");
  let added = $state("");

  /** A built-in rule is written down only while the team has changed something about it. */
  function change(code: string, changes: Partial<WrittenRule>) {
    const rule = triage.rule.findLast((it) => it.code === code);
    if (rule) Object.assign(rule, changes);
    else triage.rule.push({ ...blank(code), ...changes });
    triage.rule = triage.rule.filter((it) => JSON.stringify(it) !== JSON.stringify(blank(it.code)));
  }

  function add() {
    added = name.trim().toLowerCase().replace(/\s+/g, "_");
    if (added && !codes.includes(added)) change(added, { effect: "escalate" });
    name = "";
  }
</script>

<h2>Triage</h2>
<Field name="triage" label="Rules" hint="What stops a reply whatever the FAQ says. Phrases match word for word, and examples by meaning." many>
  <div>
    {#each codes as code (code)}
      {const given = $derived(builtIn.find((it) => it.code === code))}
      {const rule = $derived(triage.rule.findLast((it) => it.code === code) ?? blank(code))}
      {const effect = $derived(rule.effect ?? given?.effect ?? "escalate")}
      <details open={code === added} data-rule={code}>
        <summary>{reasonName(code)} <span class="small quiet">{rule.off ? "Off" : effects[effect]}</span></summary>
        <div class="stack rule">
          <div class="row">
            <label class="row"><input type="checkbox" checked={!rule.off} onchange={(event) => change(code, { off: !event.currentTarget.checked })} />On</label>
            <select aria-label="What it does" value={effect} onchange={(event) => change(code, { effect: event.currentTarget.value as Effect })}>
              {#each Object.entries(effects) as [value, word] (value)}<option {value}>{word}</option>{/each}
            </select>
            {#if !given}<button type="button" class="button push" onclick={() => (triage.rule = triage.rule.filter((it) => it.code !== code))}>Remove</button>{/if}
          </div>
          <input aria-label="What the agent is told" placeholder={given?.detail ?? "What the agent is told"} value={rule.detail} oninput={(event) => change(code, { detail: event.currentTarget.value || null })} />
          <Lines label={given ? "More phrases" : "Phrases"} lines={rule.phrases} change={(phrases) => change(code, { phrases })} />
          <Lines label={given ? "More examples" : "Examples"} lines={rule.examples} change={(examples) => change(code, { examples })} />
          <Lines label="Regular expressions" lines={rule.patterns} change={(patterns) => change(code, { patterns })} />
        </div>
      </details>
    {/each}
  </div>
  <div class="row">
    <input class="fill" aria-label="A new rule's name" placeholder="A new rule's name" bind:value={name} onkeydown={(event) => event.key === "Enter" && (event.preventDefault(), add())} />
    <button type="button" class="button" onclick={add}>Add a rule</button>
  </div>
  <Lines label="Harmless sentences that a rule mistakes" lines={triage.harmless} change={(harmless) => (triage.harmless = harmless)} />
</Field>

<style>
  summary { padding: 4px 0; }
  summary span { margin-left: 8px; }
  .rule { padding: 4px 0 16px 16px; }
</style>
