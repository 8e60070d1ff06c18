/** The parts of Observable Plot that the charts use, so that the rest is left out of the build. */
export { barX, plot, ruleY, text } from '@observablehq/plot';
