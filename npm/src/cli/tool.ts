// An installed package that calls Angular's compiler, and whether ngc-native can replace the compiler in it.
import { readFileSync } from 'node:fs';
import { request } from '../connection.ts';
import type { Support } from '../protocol.ts';
import { reportNative, reportOfficial } from './report.ts';

/** For each major version of @angular/build and ng-packagr whose internals are known, the last known minor. */
const LAST_KNOWN_MINORS: Record<string, number> = { 20: 3, 21: 2, 22: 3 };

export class Tool {
  #name: string;
  #directory: string;
  #version: string;
  #support?: Promise<Support>;

  constructor(name: string, directory: string) {
    this.#name = name;
    this.#directory = directory;
    this.#version = JSON.parse(readFileSync(`${directory}/package.json`, 'utf8')).version;
  }

  /** A prerelease is unknown too: the internals change from one to the next. */
  get isKnownRelease(): boolean {
    const [, major, minor] = /^(\d+)\.(\d+)\.\d+$/.exec(this.#version) ?? [];
    return Number(minor) <= LAST_KNOWN_MINORS[major];
  }

  isAtLeast(major: number, minor: number): boolean {
    const [installedMajor, installedMinor] = this.#version.split('.').map(Number);
    return installedMajor > major || (installedMajor === major && installedMinor >= minor);
  }

  describeUnknownRelease(): string {
    const ranges = Object.entries(LAST_KNOWN_MINORS).map(([major, minor]) => `${major}.0 to ${major}.${minor}`);
    return `${this.#name} ${this.#version} is not a known release (${ranges.join(', ')}). Update ngc-native.`;
  }

  /** Whether the compiler supports the `@angular/core` that is this tool's peer dependency. */
  async isAngularSupported(): Promise<boolean> {
    return (await this.#getSupport()).unsupportedReason === null;
  }

  /** Reports which compiler a build that starts now uses, and returns whether that is ngc-native. */
  async selectCompiler(): Promise<boolean> {
    const { compilerVersion, unsupportedReason } = await this.#getSupport();
    if (unsupportedReason === null) reportNative(compilerVersion);
    else reportOfficial(unsupportedReason);
    return unsupportedReason === null;
  }

  #getSupport(): Promise<Support> {
    return (this.#support ??= request('support', { directory: this.#directory }));
  }
}
