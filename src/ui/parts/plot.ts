/** The parts of Observable Plot that the charts use, so that the rest is left out of the build. */
export { barX, dot, plot, ruleX, ruleY, text, tickX } from '@observablehq/plot';
