/** An invalid command line or input file. */
export class UsageError extends Error {}

/** Returns the reason of a system error without its code, system call and path. */
export function describeError(error: unknown) {
  return (error as Error).message.replace(/^E[A-Z]+: ([^,]+),.*/s, '$1');
}
