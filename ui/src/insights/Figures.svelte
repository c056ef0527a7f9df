<!-- A row of headline numbers. -->
<script lang="ts">
  let { figures }: { figures: [name: string, value: string, detail?: string][] } = $props();
</script>

<dl class="card">
  {#each figures as [name, value, detail] (name)}
    <div>
      <dt class="small quiet">{name}</dt>
      <dd class="figure value">{value}</dd>
      {#if detail}<dd class="small quiet">{detail}</dd>{/if}
    </div>
  {/each}
</dl>

<style>
  dl { display: grid; gap: 16px; grid-auto-columns: 1fr; grid-auto-flow: column; }
  .value { font-size: var(--large); font-weight: 600; }
</style>
