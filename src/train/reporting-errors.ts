/** Runs a command, and turns its failure into one line and an exit status. */
export function reportingErrors(command: () => void): void {
  try {
    command();
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
}
