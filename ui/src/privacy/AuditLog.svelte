<!-- The latest lines of the audit log, and its export. -->
<script lang="ts">
  import { api } from "../lib/api";
  import { moment } from "../lib/time";
  import type { Logged } from "../lib/types";
  import { app } from "../state/app.svelte";
  import SaveForm from "../components/SaveForm.svelte";

  const [MOST_LINES, MOST_TICKETS] = [100, 4];
  /** The log is read again whenever `version` changes. */
  let { version }: { version: unknown } = $props();
  let lines = $state.raw<Logged[] | null>(null);
  let isExporting = $state(false);
  $effect(() => {
    void [version, isExporting];
    api.auditLog(MOST_LINES).then((read) => (lines = read), app.complain);
  });

  const numbers = (tickets: number[]) => (tickets.length > MOST_TICKETS ? `${tickets.length} tickets` : tickets.map((id) => `#${id}`).join(" "));
</script>

<section id="audit" class="card stack" aria-label="Audit log">
  <div class="row">
    <h2 class="fill">Audit log</h2>
    <button id="export-log" class="button" aria-expanded={isExporting} onclick={() => (isExporting = !isExporting)}>Export…</button>
  </div>
  {#if isExporting}<SaveForm newName="audit.csv" save={(path) => api.exportAuditLog(path).then(() => (isExporting = false))} />{/if}
  {#if lines?.length}
    <table>
      <thead class="small quiet"><tr><th>When</th><th>Who</th><th>What</th><th>Tickets</th></tr></thead>
      <tbody>
        {#each lines as { at, who, action, detail, tickets }, n (n)}
          <tr><td class="quiet figure">{moment(at)}</td><td>{who}</td><td><strong>{action}</strong> {detail}</td><td class="figure">{numbers(tickets)}</td></tr>
        {/each}
      </tbody>
    </table>
    {#if lines.length === MOST_LINES}<p class="small quiet">These are the latest {MOST_LINES}. The export has them all.</p>{/if}
  {:else if lines}
    <p class="quiet">Approve a reply or reveal a chip, and it is listed here. The log names tickets by number alone.</p>
  {/if}
</section>

<style>
  table { border-collapse: collapse; font-size: var(--dense); }
  th { font-weight: 500; text-align: left; }
  th, td { padding: 4px 16px 4px 0; }
  td { border-top: 1px solid var(--line); }
  strong { text-transform: capitalize; }
</style>
