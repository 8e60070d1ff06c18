// `scripts/bundle-as-text.ts` makes these.

declare module '*?script' {
  const code: string;
  export default code;
}

declare module '*?module' {
  const code: string;
  export default code;
}
