import type { Session } from '../session.ts';
import type { Table } from '../table.ts';
import { runCommandSuite } from './command.ts';
import { runEarthSuite } from './earth.ts';
import { runLooksSuite, runMeshSuite, runPlanetSuite } from './features.ts';
import { runFrameSuite } from './frame.ts';
import { runPageSuite } from './page.ts';
import { runPresetsSuite } from './presets.ts';
import { runReleaseSuite } from './release.ts';
import { runScalingSuite } from './scaling.ts';
import { runWideSuite } from './wide.ts';

export interface SuiteOptions {
  /** A git revision or a built directory, for `release`. */
  baseline?: string;
  /** Limits a suite of scenes to those whose names contain this text. */
  filter?: string;
}

export type Suite = (session: Session, options: SuiteOptions) => Promise<Table[]>;

export const SUITES: Record<string, Suite> = {
  frame: runFrameSuite,
  mesh: runMeshSuite,
  looks: runLooksSuite,
  planet: runPlanetSuite,
  presets: runPresetsSuite,
  earth: runEarthSuite,
  page: runPageSuite,
  release: runReleaseSuite,
  wide: runWideSuite,
  scaling: runScalingSuite,
  command: runCommandSuite,
};

/** `release` builds another revision and the others take minutes, so they run only by name. */
export const DEFAULT_SUITES = Object.keys(SUITES).filter(
  (name) => !['release', 'wide', 'scaling', 'command'].includes(name),
);
