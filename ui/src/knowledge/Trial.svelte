<!-- Drafts a reply to any question, and stores nothing. It keeps the question while an entry is mended. -->
<script lang="ts">
  import LaneBadge from "../components/LaneBadge.svelte";
  import Problem from "../components/Problem.svelte";
  import { api } from "../lib/api";
  import { focus } from "../lib/keys";
  import type { Decision } from "../lib/types";
  import { percent } from "../lib/words";
  import { app } from "../state/app.svelte";
  import { knowledge } from "../state/knowledge.svelte";
  import { Task } from "../state/task.svelte";

  let { isShown }: { isShown: boolean } = $props();
  const task = new Task();
  let question = $state("");
  let decision = $state.raw<Decision | null>(null);

  async function run() {
    decision = null;
    decision = await api.tryQuestion(question);
  }
</script>

{#if isShown}
  <header>
    <h1>Try a question</h1>
    <p class="quiet">Ask as a customer would, and see what Deskhand drafts. Nothing is stored or learned.</p>
  </header>
  <form class="row" onsubmit={task.submits(run)}>
    <input id="trial" class="fill" aria-label="Question" autocomplete="off" required bind:value={question} {@attach focus} />
    <button class="button primary">{task.isBusy ? "Drafting…" : "Try"}</button>
  </form>
  <Problem {task} />
  {#if decision}
    <div id="tried" class="halves">
      <div class="card stack">
        <p class="row reasons"><LaneBadge lane={decision.lane} size={16} /><span class="quiet">{decision.reasons.map(({ detail }) => detail).join(" ")}</span></p>
        <p class="verbatim">{decision.reply}</p>
      </div>
      <ol>
        {#each decision.candidates as { entry, title, score, internal } (entry)}
          <li class="row">
            <button class="link fill" onclick={() => knowledge.open(entry).catch(app.complain)}>{title}{internal ? " (internal)" : ""}</button>
            <span class="quiet small figure">{percent(score)}</span>
          </li>
        {/each}
      </ol>
    </div>
  {/if}
{/if}

<style>
  .halves { align-items: start; display: grid; gap: 24px; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); }
  .reasons, li { align-items: baseline; font-size: var(--dense); }
  li { border-bottom: 1px solid var(--line); padding: 8px 0; }
</style>
