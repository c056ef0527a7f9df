<!-- A long job's bar. With no `total`, it shows only that work goes on. -->
<script lang="ts">
  let { label, done = 0, total = 0 }: { label: string; done?: number; total?: number } = $props();
</script>

<div class="stack small quiet">
  <span>{label}</span>
  <div class="track" role="progressbar" aria-label={label} aria-valuemax={total || undefined} aria-valuenow={total ? done : undefined}>
    <div class={["bar", { unknown: !total }]} style:width="{total ? (100 * done) / total : 100}%"></div>
  </div>
</div>

<style>
  .stack { gap: 4px; }
  .unknown { opacity: 0.35; }
</style>
