const MAX_NOTES = 16;

/** Messages that wait for the next move, which is the only place where every manager can take one. */
export class Notes {
  private readonly texts = new Map<string, string>();

  /** A later note on the same topic replaces this one. */
  add(text: string, topic: string = text): void {
    if (this.texts.size < MAX_NOTES) this.texts.set(topic, text);
  }

  withdraw(topic: string): void {
    this.texts.delete(topic);
  }

  take(): string[] {
    const texts = [...this.texts.values()];
    this.texts.clear();
    return texts;
  }
}
