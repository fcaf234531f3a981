export * from './lib/base';
