/** What the package offers to other programs. All of it keeps working in later releases. */

export type { DesignName } from './agents/choice.ts';
export { loadDesign } from './agents/load-design.ts';
export { noop } from './agents/noop.ts';
export { trick } from './agents/trick.ts';
export { random } from './agents/random.ts';
export { reference } from './agents/reference.ts';
export { scripted, type Script } from './agents/script.ts';
export type { Agent, Seat } from './core/agent.ts';
export type { Deed, Design, DesignTurn, Desk, Generated, GenerateOptions } from './core/design.ts';
export type { Brief, Environment, Example, Move, NoiseHooks, Rules, Solver } from './core/environment.ts';
export type { Episode, Log, Result, Step } from './core/episode.ts';
export { InputError, ModelError } from './core/errors.ts';
export { playEpisode, type EpisodePlan } from './core/loop.ts';
export type { Manifest } from './core/manifest.ts';
export type { Message, Reply, Usage } from './core/message.ts';
export { estimate, overallScore, type Estimate } from './core/metrics.ts';
export { ContextLimitError, type Model, type ModelRequest } from './core/model.ts';
export { taskSchema, type PackInfo, type Task } from './core/pack.ts';
export { comparePaired, type Paired } from './core/paired.ts';
export { Random } from './core/random.ts';
export type { ProtocolName, Settings } from './core/settings.ts';
export type { Status } from './core/status.ts';
export { argumentValues, callTo, defineTool, type Call, type Tool } from './core/tool.ts';
export {
  UnsupportedError,
  type Action,
  type Observation,
  type Outcome,
  type Turn,
  type World,
  type WorldContext,
} from './core/world.ts';
export { connect, type ConnectedModel } from './library/connect.ts';
export { listPacks, loadPack, type LoadOptions, type Pack } from './library/packs.ts';
export { openWorld, play, type PlayOptions } from './library/play.ts';
export { describeRun, type SetUp } from './library/set-up.ts';
export { NOISE_KINDS, type NoiseKind } from './noise/kinds.ts';
export {
  checkContract,
  type ContractOptions,
  type ContractResult,
  type ContractSubject,
} from './run/contract.ts';
export { readRunFile, writeRunFile, type RunFile } from './store/run-file.ts';
export type { Run, RunConfig } from './store/run.ts';
