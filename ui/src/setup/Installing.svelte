<!-- How far the models' installation is. -->
<script lang="ts">
  import Progress from "../components/Progress.svelte";
  import { app } from "../state/app.svelte";

  const { note, percent } = $derived(app.status?.installing ?? { note: "", percent: null });
</script>

<Progress label={percent === null ? `${note || "Starting"}…` : `${note}: ${percent}%`} done={percent ?? 0} total={percent === null ? 0 : 100} />
