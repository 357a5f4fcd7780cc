/** These would give a server under test a connection to a real provider, at the developer's expense. */
export function isProviderVariable(name: string): boolean {
  return /^(OPENAI_|ANTHROPIC_)|_API_KEY$/.test(name);
}
