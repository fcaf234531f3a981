// Workspaces with as few files as a builder needs, which build in a few seconds.
import fs from 'node:fs';
import { join } from 'node:path';
import { Workspace } from './cli.ts';
import { writeFiles } from './workspace.ts';

export const COMPILER_OPTIONS = {
  target: 'es2022',
  module: 'preserve',
  isolatedModules: true,
  experimentalDecorators: true,
  skipLibCheck: true,
  types: [],
};

export const COMPONENT = `import { Component } from '@angular/core';
  @Component({ selector: 'app-root', template: 'hello' }) export class App {}`;

/** `files` are text, or values to write as JSON. */
function createWorkspace(tools, name, files) {
  const workspace = new Workspace(join(tools.directory, name), tools.directory);
  fs.rmSync(workspace.directory, { recursive: true, force: true });
  const serialize = ([path, content]) => [path, typeof content === 'string' ? content : JSON.stringify(content)];
  writeFiles(workspace.directory, Object.fromEntries(Object.entries(files).map(serialize)));
  return workspace;
}

export function createAngularJson(architect, projectType = 'application') {
  const project = { projectType, root: '', sourceRoot: 'src', architect };
  return { version: 1, cli: { cache: { enabled: false } }, projects: { app: project } };
}

export function createApplication(tools, name, { files = {}, buildOptions = {}, targets = {} } = {}) {
  const options = {
    browser: 'src/main.ts',
    tsConfig: 'tsconfig.json',
    index: 'src/index.html',
    optimization: false,
    outputPath: 'dist',
    ...buildOptions,
  };
  return createWorkspace(tools, name, {
    'angular.json': createAngularJson({ build: { builder: '@angular/build:application', options }, ...targets }),
    'package.json': { private: true },
    'tsconfig.json': { compilerOptions: COMPILER_OPTIONS, files: ['src/main.ts'] },
    'src/index.html': '<app-root></app-root>',
    'src/main.ts': COMPONENT,
    ...files,
  });
}

export function createLibrary(tools, name, files = {}) {
  return createWorkspace(tools, name, {
    'ng-package.json': { dest: 'dist', lib: { entryFile: 'src/index.ts' } },
    'package.json': { name: 'kit', version: '1.0.0' },
    'tsconfig.json': {
      compilerOptions: COMPILER_OPTIONS,
      angularCompilerOptions: { compilationMode: 'partial' },
      files: ['src/index.ts'],
    },
    'src/index.ts': COMPONENT,
    ...files,
  });
}

export const REGISTER = { NODE_OPTIONS: '--require ngc-native/register' };
export const PACKAGR_COMMAND = 'ng-packagr -p ng-package.json -c tsconfig.json';
