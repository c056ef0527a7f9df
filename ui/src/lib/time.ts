// Times in the agent's words. The desk counts in Unix seconds.

export const seconds = (date: Date = new Date()): number => Math.floor(date.getTime() / 1000);

export function duration(length: number): string {
  if (length < 60) return `${Math.max(0, Math.round(length))} s`;
  if (length < 3600) return `${Math.floor(length / 60)} min`;
  if (length < 2 * 86400) return `${Math.floor(length / 3600)} h`;
  return `${Math.floor(length / 86400)} d`;
}

export const milliseconds = (length: number): string => (length < 1000 ? `${length} ms` : `${(length / 1000).toFixed(1)} s`);

/** A full hour of the local day that is `days` from today. */
export function dayAt(days: number, hour = 0): number {
  const today = new Date();
  return seconds(new Date(today.getFullYear(), today.getMonth(), today.getDate() + days, hour));
}

const dayFormat = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });
const clockFormat = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

export const day = (at: number): string => dayFormat.format(at * 1000);

export function moment(at: number): string {
  const clock = clockFormat.format(at * 1000);
  return at >= dayAt(0) && at < dayAt(1) ? clock : `${day(at)}, ${clock}`;
}
