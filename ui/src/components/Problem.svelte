<!-- Why a form's call failed. -->
<script lang="ts">
  import type { Task } from "../state/task.svelte";

  let { task }: { task: Task } = $props();
</script>

{#if task.error && task.error.code !== "cancelled"}<p class="error verbatim" role="alert">{task.error.message}</p>{/if}
