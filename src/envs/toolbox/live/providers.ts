/** An outside service that a run's options name. Its key goes to its address, and nowhere else. */
export interface Provider {
  label: string;
  address: string;
  /** The environment variable from which the launcher takes its key. Without one, it takes no key. */
  variable?: string;
}

export type Role = 'wiki' | 'search' | 'reader' | 'relay' | 'speech';

const SEARCHES = new Map<string | undefined, Provider>([
  ['tavily', { label: 'Tavily', address: 'https://api.tavily.com', variable: 'TAVILY_API_KEY' }],
  ['firecrawl', { label: 'Firecrawl', address: 'https://api.firecrawl.dev', variable: 'FIRECRAWL_API_KEY' }],
]);

export function providersOf(options: Record<string, string | undefined>): Partial<Record<Role, Provider>> {
  const { live, speech, searchUrl, readerUrl, wikiUrl, relayUrl } = options;
  const search = SEARCHES.get(live);
  const at = (address: string): string => address.trim().replace(/\/+$/, '');
  return {
    ...(speech && {
      speech: { label: 'Transcription', address: at(speech), variable: 'TRANSCRIPTION_API_KEY' },
    }),
    ...(live && {
      wiki: { label: 'Wikipedia', address: at(wikiUrl || 'https://{language}.wikipedia.org') },
      reader: {
        label: 'Jina Reader',
        address: at(readerUrl || 'https://r.jina.ai'),
        variable: 'JINA_API_KEY',
      },
      ...(search && { search: { ...search, address: at(searchUrl || search.address) } }),
      ...(relayUrl && { relay: { label: 'Relay', address: relayUrl.trim() } }),
    }),
  };
}
