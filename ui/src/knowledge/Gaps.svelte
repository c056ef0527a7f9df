<!-- What customers ask and the FAQ does not answer, the most often asked first. -->
<script lang="ts">
  import { api } from "../lib/api";
  import { counted } from "../lib/words";
  import { app } from "../state/app.svelte";
  import { knowledge } from "../state/knowledge.svelte";

  const MOST_SHOWN = 100;
</script>

<header>
  <h1>Gaps</h1>
  <p class="quiet">Questions that no entry answered, grouped by subject.</p>
</header>
<ul id="gaps">
  {#each knowledge.gaps?.slice(0, MOST_SHOWN) ?? [] as { questions: [typical, ...others], tickets } (tickets[0])}
    <li class="row">
      <strong class="figure count" title={counted(tickets.length, "ticket")}>{tickets.length.toLocaleString()}</strong>
      <div class="fill">
        <p class="typical">{typical}</p>
        {#each others.slice(0, 3) as question, n (n)}<p class="small quiet one-line">{question}</p>{/each}
      </div>
      <button class="button propose" onclick={() => knowledge.start(tickets).catch(app.complain)}>Write an entry</button>
      <button class="button plain" onclick={() => api.dismissGap(tickets).then(knowledge.refresh).catch(app.complain)}>Dismiss</button>
    </li>
  {:else}
    <li class="card quiet">{knowledge.gaps ? "No gaps. When a ticket finds no answer, its question shows here." : "Grouping the questions…"}</li>
  {/each}
</ul>

<style>
  .row { align-items: baseline; border-top: 1px solid var(--line); padding: 8px 0; }
  .count { color: var(--accent); font-size: var(--title); min-width: 32px; }
  .typical { overflow-wrap: anywhere; }
</style>
