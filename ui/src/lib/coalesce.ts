/**
 * Makes a job that runs once at a time. Calls that come while it runs share one further run, so each
 * call's promise settles after a run that began later than the call.
 */
export function coalesce(job: () => Promise<void>): () => Promise<void> {
  let latest: Promise<void> = Promise.resolve();
  let isWaiting = false;
  const start = () => {
    isWaiting = false;
    return job();
  };
  return () => {
    if (!isWaiting) {
      isWaiting = true;
      latest = latest.then(start, start);
    }
    return latest;
  };
}
