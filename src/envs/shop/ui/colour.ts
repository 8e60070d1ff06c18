/** Colour words, as paint. A product with none of them is drawn as an outline. */
const PAINTS = new Map(
  Object.entries({
    black: '#1b1b1d',
    white: '#ffffff',
    grey: '#8b8f93',
    gray: '#8b8f93',
    charcoal: '#3c4146',
    silver: '#c0c4c8',
    navy: '#1f3263',
    blue: '#2f6fd0',
    teal: '#12807f',
    turquoise: '#35c4bd',
    green: '#2f8a44',
    olive: '#6d7230',
    yellow: '#f0cb2a',
    gold: '#c9a227',
    orange: '#ee7d1b',
    red: '#cf2b2b',
    burgundy: '#7a1b33',
    pink: '#ef8fb3',
    purple: '#7442a8',
    brown: '#77492a',
    tan: '#c9a273',
    khaki: '#b5a673',
    beige: '#ddcba8',
    cream: '#f6eed6',
    ivory: '#fbf6e4',
  }),
);

/** The paint for the first colour that the chosen options name, or else the product's name. */
export function paintOf(name: string, chosen: string[]): string | undefined {
  const words = [...chosen, name]
    .join(' ')
    .toLowerCase()
    .split(/[^a-z]+/);
  return words.map((word) => PAINTS.get(word)).find(Boolean);
}
